"""Dice as they are written, and as they are dealt from a key. It imports nothing else of `combat`."""
