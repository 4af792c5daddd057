"""Arenas in the database, with time moved on by hand."""

from datetime import timedelta

from django.db.models import F

from games.models import Match
from tests.tournaments.setups import event_of, match_of, worked
from tournaments.events import results
from tournaments.models import Event


def arena_of(*players, **settings):
    return event_of(*players, **{"format": "arena", "turn_seconds": 30} | settings)


def later(event, seconds):
    """The event after so many seconds, in which nobody has moved, and all that is then due."""
    ago = timedelta(seconds=seconds)
    Match.objects.filter(pk__in=event.tables.values("match")).update(
        finished_at=F("finished_at") - ago
    )
    event.entrants.update(back_at=F("back_at") - ago)
    moved = {name: F(name) - ago for name in ("started_at", "clock_ends_at", "due_at")}
    Event.objects.filter(pk=event.pk).update(**moved)
    return worked(event)


def run_out(event):
    return later(event, Event.objects.get(pk=event.pk).seconds_left + 1)


def wins(event, *order):
    """The first player's open table ends with these placed in order, and any bots after them."""
    table = event.tables.get(match=match_of(event, order[0]))
    seated = {one.entrant.player: one.entrant_id for one in table.assignments.all()}
    ids = [seated[player] for player in order]
    ids += [one.entrant_id for one in table.assignments.all() if one.entrant_id not in ids]
    owner = event.club.members.order_by("-role").first().player
    results.award(event.code, owner, table.pk, {pk: n for n, pk in enumerate(ids, 1)}, "")
    return worked(event)


def seated(event):
    """The names at each open table."""
    tables = event.tables.filter(outcome="")
    return sorted(sorted(str(one) for one in table.assignments.all()) for table in tables)
