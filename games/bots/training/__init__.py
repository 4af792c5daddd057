"""Teaching the networks by play, from nothing. `python -m games.bots.training` makes them all."""
