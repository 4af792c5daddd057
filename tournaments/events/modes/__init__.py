"""The ways to hold an event, one class each. Other code asks the mode, never which it is."""

from tournaments.events.modes.arena import Arena, ArenaOverDays
from tournaments.events.modes.base import EventMode
from tournaments.events.modes.online import Online
from tournaments.events.modes.over_days import OverDays
from tournaments.events.modes.room import InRoom
from tournaments.formats.catalogue import FORMATS
from tournaments.models import Event


def mode_of(event: Event) -> EventMode:
    """Return the way in which this event is held."""
    if event.in_room:
        return InRoom(event)
    if FORMATS[event.format].is_timed:
        return ArenaOverDays(event) if event.over_days else Arena(event)
    return OverDays(event) if event.over_days else Online(event)
