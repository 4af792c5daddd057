"""The pages for signing up and in, and one's own account."""
