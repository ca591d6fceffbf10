"""Pillow fights, rebuilt from their events."""
