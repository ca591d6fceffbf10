"""Plays the rules without a log: exact odds, bots and self-play. It imports `referee`."""
