"""The pages and buttons of clubs and events."""
