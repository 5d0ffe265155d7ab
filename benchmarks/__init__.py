"""Tilewright against its peers. Run it with `python -m benchmarks`."""
