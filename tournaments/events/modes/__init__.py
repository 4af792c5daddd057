"""The ways to hold an event, one class each. Other code asks the mode, never which it is."""

from tournaments.events.modes.base import EventMode
from tournaments.events.modes.online import Online
from tournaments.events.modes.room import InRoom
from tournaments.models import Event


def mode_of(event: Event) -> EventMode:
    """Return the way in which this event is held."""
    return InRoom(event) if event.in_room else Online(event)
