"""Runs the site as real processes, with people to play on it, for tests and benchmarks."""
