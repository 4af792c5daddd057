"""Who sits where and who ranks where, in plain Python. An entrant is just a number."""
