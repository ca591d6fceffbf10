"""What a game's rules are written with: the table, shared effects, verbs, and the parts of a system."""
