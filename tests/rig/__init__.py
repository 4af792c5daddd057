"""The site as real processes, and people to play on it. The tests use these too."""
