"""The form of a log: its canonical JSON, hash chain, dice keys and undo tree. It imports events and inputs."""
