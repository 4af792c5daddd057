"""Ratings: which matches count, how a result moves them, and the leaderboards."""
