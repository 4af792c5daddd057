"""All that changes a club: its members, its roster and its seasons."""
