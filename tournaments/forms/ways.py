"""What a tournament's form needs to know of each way to hold one."""

import json
from typing import Any

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from games.engine.rulebook import GAMES, MAIN_GAME
from games.forms.clock import CLOCKS, NAMED, Clock, ClockWidget
from games.models.match import is_slow
from games.models.titles import duration
from tournaments.events.modes import mode_of
from tournaments.events.modes.base import EventMode
from tournaments.formats.catalogue import FORMATS, Mixer
from tournaments.models import Event

BRISK = 30  # seconds
# The fields that follow the way.
FOLLOWING = ("format", "table_size", "rounds", "turn_seconds", "arena_bots")


def way_of(in_room: object, over_days: object, format_: Any, **more: Any) -> EventMode:
    """Return the mode of an event with these choices, which need not be valid."""
    name = format_ if format_ in FORMATS else Mixer.name
    return mode_of(Event(in_room=bool(in_room), over_days=bool(over_days), format=name, **more))


def usual_by_way() -> str:
    """Return as JSON each field's usual value, for each pace and then each format."""

    def usual(way: EventMode) -> dict[str, object]:
        values = {name: getattr(Event(), name) for name in FOLLOWING} | dict(way.usual_settings)
        return values | {f"{game}-rounds": way.usual_deals for game in GAMES}

    paces = {
        pace: {name: usual(way_of(False, pace, name)) for name in FORMATS} for pace in ("", "on")
    }
    return json.dumps(paces)


def days_for_a_family() -> int:
    """Return how long an event over days takes with its usual settings."""
    way = way_of(False, True, Mixer.name)
    options = {"game": MAIN_GAME, "rounds": way.usual_deals}
    return mode_of(
        Event(over_days=True, options=options, **way.usual_settings)
    ).expected_length.days


def clock_widget() -> ClockWidget:
    """Return the choice of a clock. Its styles show the slow ones only over days."""
    in_words = lazy(duration, str)
    named = {BRISK: _("Brisk")} | {one: name for one, name in NAMED.items() if not is_slow(one)}
    first = [Clock(seconds, name, in_words(seconds)) for seconds, name in named.items()]
    rest = [Clock(seconds, in_words(seconds)) for seconds in CLOCKS if seconds not in named]
    slow = [clock for clock in rest if is_slow(int(clock.value))]
    return ClockWidget([*first, *slow], [clock for clock in rest if clock not in slow])
