"""The score pad, for matches played with real cards: in a family, or at a club's tables."""
