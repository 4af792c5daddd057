"""Turning clubs and events into what their templates show."""
