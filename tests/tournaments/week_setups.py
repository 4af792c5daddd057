"""Series and dated events."""

from datetime import time, timedelta

from django.utils import timezone

from tests.tournaments.setups import SHORT, owner_of
from tournaments.clubs import series
from tournaments.events import organising

ROOM = {"name": "Club night", "options": SHORT, "in_room": True, "venue": "The hall"}


def weekly(club, first=None, repeat="weekly", at=time(19), until=None, season=None, **settings):
    """A series in a room, which unless told otherwise begins in three days."""
    first = first or club.today + timedelta(days=3)
    fields = {"first": first, "repeat": repeat, "time": at, "until": until, "season": season}
    return series.create(club, owner_of(club), settings=ROOM | settings, **fields)


def night(club, days=3, **settings):
    start = (timezone.now() + timedelta(days=days)).replace(microsecond=0)
    return organising.create(club, owner_of(club), **ROOM | {"starts_at": start} | settings)
