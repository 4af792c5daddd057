"""What the pages of an event in a room show: desk, door, projector and an entrant's own."""
