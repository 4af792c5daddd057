"""The pages and buttons of a class."""
