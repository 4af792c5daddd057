"""A guardian's pages, which draw on every app, and who looks after a child."""
