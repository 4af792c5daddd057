"""What all pages share, and the home page, which draws on every app."""
