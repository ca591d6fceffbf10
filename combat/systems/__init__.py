"""Each game's rules. A game imports `rules`, `lifecycles` and what is below them, and never another game."""
