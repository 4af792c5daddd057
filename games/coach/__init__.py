"""The coach, in plain Python: why a move is good, and what a round's moves were worth."""
