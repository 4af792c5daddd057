"""The `goboom` commands, and what they share."""
