"""Car Wars fights, rebuilt from their events."""
