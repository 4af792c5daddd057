"""The pages of the site's owner."""
