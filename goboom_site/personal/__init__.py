"""All that the site holds about one player: downloading it, and deleting it."""
