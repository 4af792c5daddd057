"""Turning a match into what its templates show. Cards come from a seat's view only."""
