"""A whole game that only the tests know: its class, its templates and one line of settings."""
