"""What a Car Wars log holds."""
