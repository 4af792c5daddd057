"""Clubs, and the tournaments that they hold online or in a room."""
