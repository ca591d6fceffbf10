"""Says what is true now by folding events. Runs no rule."""

PART_OF_SCUFFLE = True
