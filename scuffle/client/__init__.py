"""A fight on a server, for programs. It speaks only HTTP, and imports nothing of the server."""
