"""Players and their accounts: signing in, families, blocks, tokens and rate limits."""
