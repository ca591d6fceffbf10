"""Runs a log through the rules again, and says how far it can be trusted. `findings` gathers it all as data."""
