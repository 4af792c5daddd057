"""What people type and press, on the way to a table and at it."""
