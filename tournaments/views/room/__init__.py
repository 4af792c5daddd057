"""The pages and buttons that only an event in a room has."""
