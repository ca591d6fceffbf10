"""Folds a log into the state at any entry, and filters what a seat may see. It imports only `events` and `phrasing`."""
