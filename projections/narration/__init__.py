"""Events into sentences. It imports `state`, and computes no number."""
