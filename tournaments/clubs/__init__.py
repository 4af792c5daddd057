"""All that changes a club: its members and their rights, its roster and its seasons."""
