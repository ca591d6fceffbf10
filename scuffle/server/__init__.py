"""The HTTP API. Every module but `settings` and `jobs` needs the `server` extra."""
