"""What the routes call, and what outlives a request. It reads no request, and imports no route."""
