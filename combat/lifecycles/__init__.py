"""The `transitions` machines, which alone say what may be done in a hold and how it changes. It imports `rules`."""
