"""What a Spells & Swords log holds."""
