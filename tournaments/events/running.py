"""Starting an event, and taking it a step further."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.bots.child_process import Busy, NoAnswer
from games.models import Rating
from games.models.rating import ALL_TIME, Skill
from games.tables.refusals import Refusal, StaleRequest
from tournaments.events import pairing
from tournaments.events.entries import add_own_bots
from tournaments.events.locking import locked_event
from tournaments.events.log import log
from tournaments.events.modes import mode_of
from tournaments.events.programme import programme_of
from tournaments.formats.programme import (
    FinalPlaces,
    NewBracket,
    NewRound,
    NewRounds,
    NewTables,
    Programme,
    Step,
    TimeUp,
    Wait,
)
from tournaments.models import (
    Action,
    Assignment,
    Bye,
    Entrant,
    Event,
    EventTable,
    Outcome,
    Presence,
    Seeding,
    Stage,
)
from tournaments.models.entrant import HOLDING_A_PLACE
from tournaments.news.events import FINAL_PLACE

logger = logging.getLogger(__name__)

AFTER_A_FAILURE = timedelta(minutes=5)  # until pairing is tried again, unless the event changes


class DrawnTable(NamedTuple):
    """A table that a format has drawn, before it is stored."""

    round: int
    entrants: Sequence[int]
    slot: str = ""
    through: int = 1


def start_locked(event: Event, by: Player | None) -> None:
    """Start an event with those who are ready.

    The caller holds the lock. Places that nobody checked in for go to the waiting list.
    """
    mode = mode_of(event)
    must_check_in = mode.needs_check_in
    excused = Q(pk__in=Bye.objects.filter(round=1).values("entrant"))
    ready = event.entrants.filter(Q(checked_in=True) | excused if must_check_in else Q())
    starters = sorted(ready, key=lambda one: one.presence != Presence.IN)[: event.cap]
    if len(starters) < mode.fewest_starters:
        if must_check_in:
            raise Refusal(_("A tournament needs two entrants who have checked in."))
        raise Refusal(_("A tournament needs two entrants. Wait for more, or add bots."))
    event.entrants.update(presence=Presence.MISSED)
    event.entrants.filter(pk__in=[one.pk for one in starters]).update(presence=Presence.IN)
    add_own_bots(event)
    event.stage, event.started_at = Stage.RUNNING, timezone.now()
    if not event.setup.has_rounds:
        event.seeds = [one.pk for one in seeded(event, starters)]
    mode.start()
    log(event, Action.STARTED, by)


def seeded(event: Event, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Return the entrants in order of seed, the best first."""
    order = sorted(entrants, key=lambda one: one.lot)
    if event.seeding == Seeding.HAND:
        order.sort(key=lambda one: (one.seed is None, one.seed))
    elif event.seeding == Seeding.RATING:
        known = Rating.objects.filter(player__entries__event=event, game=event.game, month=ALL_TIME)
        ratings: dict[int | None, float] = dict(known.values_list("player", "mu"))
        order.sort(key=lambda one: -ratings.get(one.player_id, Skill().mu))
    return order


def advance(code: str) -> None:
    """Do what is due. If the event changes meanwhile, that change makes it due again."""
    seen = due_events().filter(code=code).first()
    if seen is None:
        return
    mode = mode_of(seen)
    if seen.stage != Stage.RUNNING:
        with locked_event(code) as event:
            if event.version != seen.version:
                raise StaleRequest
            _start_on_time(event)
    elif wait := mode.wait():
        _postpone(seen, wait.until)
    # The seating is worked out before the lock is taken, since on SQLite one lock stops everything.
    elif pairing.is_slow(programme := programme_of(seen)):
        _take_slow_step(seen, programme)
    else:
        _take_step(seen, programme, mode.next_step(programme, Random()))


def due_events() -> QuerySet[Event]:
    """Return the events that are due, but for those that a worker is pairing."""
    return Event.objects.filter(pairing.unclaimed(), due_at__lte=timezone.now())


def _take_slow_step(seen: Event, programme: Programme) -> None:
    with pairing.claimed(seen):
        try:
            _take_step(seen, programme, pairing.next_step(seen, programme))
        except Busy:
            pass  # it stays due
        except NoAnswer:
            logger.exception("Pairing event %s failed or ran out of time", seen.pk)
            # Not by version: a new name counts one too, but does not make the event due again.
            still_due = Event.objects.filter(pk=seen.pk, due_at=seen.due_at)
            still_due.update(due_at=timezone.now() + AFTER_A_FAILURE)


def _take_step(seen: Event, programme: Programme, step: Step | None) -> None:
    ends_early = isinstance(step, FinalPlaces) and step.early
    if step is None or isinstance(step, Wait):
        _postpone(seen, step and step.until)
    elif ends_early and seen.last_call and seen.last_call > timezone.now():
        _postpone(seen, seen.last_call)
    else:
        with locked_event(seen.code) as event:
            if event.version != seen.version and not _has_same_basis(event, seen, programme):
                raise StaleRequest
            _apply(event, step)


def _has_same_basis(event: Event, seen: Event, programme: Programme) -> bool:
    """Return whether all that a step was worked out from still holds.

    The version cannot tell, since it also counts what is only shown, such as a member's name.
    """
    return (
        event.stage == seen.stage
        and (event.last_call, event.clock_ends_at) == (seen.last_call, seen.clock_ends_at)
        and programme_of(event) == programme
    )


def _postpone(seen: Event, until: datetime | None) -> None:
    Event.objects.filter(pk=seen.pk, version=seen.version).update(due_at=until)


def _start_on_time(event: Event) -> None:
    if event.starts_at and event.starts_at > timezone.now():
        event.due_at = event.due_before_start  # check-in has opened, and the new version shows it
        return
    try:
        start_locked(event, None)
    except Refusal:
        event.due_at = None
        log(event, Action.TOO_FEW)


def _apply(event: Event, step: Step) -> None:
    played, warned, event.last_call = event.round_number, event.last_call, None
    mode_of(event).before_step()
    if isinstance(step, NewRound):
        event.round_number, event.planned = played + 1, step.planned
        _seat(event, [DrawnTable(played + 1, table) for table in step.draw])
    elif isinstance(step, NewRounds):
        event.round_number, rounds = played + len(step.draws), enumerate(step.draws, played + 1)
        _seat(event, [DrawnTable(number, table) for number, draw in rounds for table in draw])
    elif isinstance(step, TimeUp):
        mode_of(event).call_time()
    elif isinstance(step, NewBracket):
        event.seeds, event.planned = step.seeds, []
    elif isinstance(step, NewTables):
        _seat(
            event,
            [
                DrawnTable(played + at.depth, table, at.slot.key, at.slot.through)
                for at, table in step.tables
            ],
        )
    elif isinstance(step, FinalPlaces):
        event.last_call = mode_of(event).last_call() if step.early and not warned else None
        if not event.last_call:
            _finish(event, step.places)


def _finish(event: Event, places: Mapping[int, int]) -> None:
    store_final_places(event, places)
    event.stage, event.ended_at, event.planned = Stage.FINISHED, timezone.now(), []
    log(event, Action.FINISHED)
    FINAL_PLACE.tell_each(event.entrants.all())


def _seat(event: Event, drawn: Sequence[DrawnTable]) -> None:
    """Store new tables. One at which too few are present is decided at once."""
    entrants = event.entrants.with_names().in_bulk({pk for one in drawn for pk in one.entrants})
    seated = event.tables.filter(round__in={one.round for one in drawn})
    numbers = Counter(dict(seated.values_list("round").annotate(Max("number")).order_by()))
    seating, assignments = [], []
    for one in drawn:
        numbers[one.round] += 1
        table = EventTable(event=event, round=one.round, number=numbers[one.round], slot=one.slot)
        # A bye that was granted stands for somebody who is sitting out, too.
        counted = [Presence.IN] if one.entrants[1:] else HOLDING_A_PLACE
        present = [pk for pk in one.entrants if entrants[pk].presence in counted]
        if len(present) <= one.through:
            table.outcome = Outcome.BYE if len(one.entrants) == 1 else Outcome.FORFEIT
        seating.append((table, [entrants[pk].occupant for pk in present if not table.outcome]))
        assignments += [
            Assignment(
                table=table,
                entrant_id=pk,
                round=one.round,
                number=number,
                absent=pk not in present,
                place=1 if table.outcome and pk in present else None,
            )
            for number, pk in enumerate(one.entrants)
        ]
    mode_of(event).prepare_tables(seating)
    EventTable.objects.bulk_create(table for table, _occupants in seating)
    Assignment.objects.bulk_create(assignments)


def store_final_places(event: Event, places: Mapping[int, int]) -> None:
    """Save each entrant's final place and club points."""
    assignments = Assignment.objects.filter(
        table__outcome__in=[Outcome.PLAYED, Outcome.AWARDED], absent=False
    )
    played = set(assignments.filter(table__event=event).values_list("entrant", flat=True))
    entrants = [
        Entrant(
            pk=pk,
            place=place,
            club_points=1 + sum(places[other] > place for other in played) if pk in played else 0,
        )
        for pk, place in places.items()
    ]
    Entrant.objects.bulk_update(entrants, ["place", "club_points"])
