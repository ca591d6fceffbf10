"""Each game's state, folds, sentences and status details. A game imports shared projections, never another game."""
