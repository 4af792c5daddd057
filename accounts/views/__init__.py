"""The pages for signing up and in, one's own account, and a family's."""
