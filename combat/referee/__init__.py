"""Decides what any input causes: who may give it, whether it is legal, and its events. It imports `rules`."""
