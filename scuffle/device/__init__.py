"""A player's device: her key, her chain of links, and her witness. It trusts nothing that the host says."""
