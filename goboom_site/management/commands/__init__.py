"""One module for each `goboom` command."""
