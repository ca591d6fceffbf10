"""The web table, in Chromium against a real server."""
