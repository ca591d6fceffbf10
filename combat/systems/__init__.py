"""Each game's rules. A game imports `rules`, `lifecycles` and `dice`, never the referee or another game."""
