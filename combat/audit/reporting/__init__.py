"""The findings in words, with advice. It imports `findings`, `checks` and `conduct`."""
