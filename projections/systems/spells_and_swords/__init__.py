"""Spells & Swords fights, rebuilt from their events."""
