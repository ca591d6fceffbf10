"""Records what happened: events, inputs, the hash chain and the stores."""

PART_OF_SCUFFLE = True
