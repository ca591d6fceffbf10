"""What a Sword and Axe log holds."""
