"""Sword and Axe fights, rebuilt from their events."""
