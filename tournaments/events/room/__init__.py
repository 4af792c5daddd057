"""An event in a room: the door, draft seating, and scores from phones and slips."""
