"""Run them all with `python -m benchmarks`."""
