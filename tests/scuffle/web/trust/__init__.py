"""The browser as a player's device, and the evidence that it keeps."""
