"""Decides what happens. Rules use no I/O, clock or randomness of their own."""

PART_OF_SCUFFLE = True
