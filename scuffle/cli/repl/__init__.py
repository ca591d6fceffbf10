"""`scuffle play`: a fight at a prompt."""
