"""Whole events in every format, with all that can go wrong on the way.

`WHOLE_EVENTS=50` runs so many of each kind.
"""

import os
from collections import Counter
from contextlib import suppress
from itertools import combinations, count, product
from random import Random

import pytest
from django.db.models import Q

from games.tables.refusals import Refusal
from tests.tournaments.setups import worked
from tests.tournaments.whole_events.mishaps import (
    ArenaEvening,
    DaysEvening,
    OnlineEvening,
    RoomEvening,
)
from tests.tournaments.whole_events.recount import recount
from tournaments.events import running
from tournaments.events.programme import programme_of
from tournaments.formats import mixer, swiss
from tournaments.models import Assignment, entrant

KINDS = {
    "mixer": {"format": "mixer", "table_size": 4},
    "mixer in pairs": {"format": "mixer", "table_size": 2, "finale": "table"},
    "swiss": {"format": "swiss", "table_size": 2, "finale": "double"},
    "swiss in threes": {"format": "swiss", "table_size": 3, "finale": "knockout"},
    "round robin": {"format": "round_robin", "table_size": 2},
    "round robin and final": {"format": "round_robin", "table_size": 2, "finale": "knockout"},
    "knockout": {"format": "knockout", "table_size": 2, "third_place": True},
    "knockout in fours": {"format": "knockout", "table_size": 4, "through": 2},
    "double elimination": {"format": "double", "table_size": 2},
}
ARENAS = {
    "arena": {"format": "arena", "table_size": 2, "arena_minutes": 30},
    "arena in fours": {"format": "arena", "table_size": 4, "arena_minutes": 30},
}
CASES = [
    *product([OnlineEvening, RoomEvening], KINDS),
    *product([DaysEvening], ["swiss", "round robin and final", "knockout in fours"]),
    *product([ArenaEvening], ARENAS),
]
MISHAPS = 14  # in one event


@pytest.fixture
def chance(request, monkeypatch):
    """The test's own, which also draws the lots and the tables, so that a failure repeats."""
    chance = Random(request.node.name)
    monkeypatch.setattr(running, "Random", lambda: chance)
    monkeypatch.setattr(entrant.secrets, "randbelow", chance.randrange)
    # A short search: which seating is found does not matter here.
    for module, budget in ((mixer, "AT_LENGTH"), (mixer, "BRIEFLY"), (swiss, "STEPS")):
        monkeypatch.setattr(module, budget, 20)
    return chance


def check_seating(event, seen, playing_on):
    """`seen` has the seats of earlier steps, and `playing_on` those left after play had begun."""
    seats = list(Assignment.objects.select_related("table", "entrant").filter(absent=False))
    waiting = [one for one in seats if not one.table.outcome]
    at_once = Counter(one.entrant_id for one in waiting).values()
    side_by_side = event.over_days and event.format == "round_robin" and not event.seeds
    assert side_by_side or set(at_once) <= {1}, "at two tables"
    for one in waiting:
        assert one.pk in seen or one.entrant.presence == "in", "seated while away"
        if one.entrant.presence == "out" and one.pk not in playing_on:
            match = one.table.match
            assert match.round_number if match else one.table.reports.all(), "seated after leaving"
            playing_on.add(one.pk)
    seen |= {one.pk for one in seats}
    assert all(one.seat.place == one.place for one in seats if one.seat), "the history differs"
    if event.format == "round_robin":
        tables = event.tables.filter(slot="").prefetch_related("assignments")
        games = (sorted(one.entrant_id for one in table.assignments.all()) for table in tables)
        assert set(Counter(two for ids in games for two in combinations(ids, 2)).values()) <= {1}


def check_standings(event):
    if not event.setup.has_rounds:
        return
    expected, found = recount(event), programme_of(event, drafts=False).standings()
    names = expected[0][1]
    assert [(one.entrant, {by: one.figures[by] for by in names}) for one in found] == expected
    if event.ended_at and not event.seeds and event.tables.exists():
        by_place = event.entrants.exclude(place=None).order_by("place")
        assert [one.pk for one in by_place] == [pk for pk, _figures in expected]


def check_champion(event):
    assert not event.tables.filter(outcome="")
    unplaced = event.entrants.filter(place=None).exclude(presence="missed")
    if event.format == "arena":  # which places no bot that it never needed
        unplaced = unplaced.filter(Q(bot="") | Q(assignments__isnull=False))
    assert not unplaced
    champions = list(event.entrants.filter(place=1).values_list("pk", flat=True))
    finals = event.tables.filter(slot__in=["final-1-1", "rematch-1-1"]).order_by("slot")
    if (last := finals.last()) and last.went_on is None:
        assert champions == [one.entrant_id for one in last.assignments.filter(place=1)]


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(int(os.environ.get("WHOLE_EVENTS", 1))))
@pytest.mark.parametrize(("evening_class", "kind"), CASES)
def test_an_event_seats_nobody_wrongly_ends_and_agrees_with_a_recount(
    evening_class, kind, seed, chance
):
    evening, seen, mishaps = evening_class(chance, **(KINDS | ARENAS)[kind]), set(), MISHAPS
    playing_on = set()
    for step in count():
        assert step < 300, "it never ends"
        evening.event = event = worked(evening.event)
        check_seating(event, seen, playing_on)
        check_standings(event)
        if event.ended_at:
            check_champion(event)
        if mishaps and (event.ended_at or chance.random() < 0.6):
            mishap = chance.choice(evening.mishaps.split())
            print(step, mishap)
            with suppress(Refusal):
                getattr(evening, mishap)()
            mishaps -= 1
        elif event.ended_at:
            break
        else:
            evening.go_on()
