"""The `transitions` machines by which a hold changes state. No hold changes in any other way."""
