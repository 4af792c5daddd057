"""A teacher's pages for a class, which is a club with children on its roster."""
