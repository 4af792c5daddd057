"""How a table gets its result: from its match, or from a scorer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from games import engine
from games.history.results import delete_match
from games.kinds import kind_of
from games.models import Kind, Match, Result, Status
from games.pad.sheet import Sheet, ranked
from games.pad.storing import store
from games.tables import assigned
from games.tables.refusals import Refusal, StaleRequest
from tournaments.events.locking import locked_event
from tournaments.events.log import log
from tournaments.events.modes import mode_of
from tournaments.models import (
    Action,
    Assignment,
    Event,
    EventTable,
    LogEntry,
    Outcome,
    Role,
)
from tournaments.models.rights import check_impartial, require


def record_match_result(sender: object, match: Match, **kwargs: Any) -> None:
    """Give a table the news that its match has started without somebody, or is over.

    Hearing it twice changes nothing.
    """
    pending = EventTable.objects.filter(match=match, outcome=Outcome.PENDING)
    code = pending.values_list("event__code", flat=True).first()
    with suppress(StaleRequest, Event.DoesNotExist), locked_event(code or "") as event:
        if not event.is_under_way or (table := pending.first()) is None:
            raise StaleRequest
        assignments = list(table.assignments.select_related("entrant__player", "entrant__person"))
        table.match = match
        for assignment in assignments:
            _take_result(event, match, assignment)
        Assignment.objects.bulk_update(assignments, ["place", "total", "points", "absent"])
        if match.finished_at:
            is_played = match.round_number and sum(not one.absent for one in assignments) > 1
            table.outcome = Outcome.PLAYED if is_played else Outcome.FORFEIT
            table.save(update_fields=["outcome"])


def card_points(match: Match, result: Result) -> int:
    """Return what a seat's result counts for in the tie-break by card points."""
    return -result.given if match.rules.scoring == "penalty" else result.gained


def _take_result(event: Event, match: Match, assignment: Assignment) -> None:
    """Fill in how one entrant did at a match, as far as that is known. The caller saves."""
    seat, kind = assignment.entrant.occupant.seat_at(match), kind_of(match)
    is_finished = match.status == Status.FINISHED
    if seat is None or (is_finished and kind.has_forfeited(seat)):
        if not assignment.absent:
            assignment.absent = True
            mode_of(event).missed_table(assignment)
    elif is_finished:
        assignment.place, assignment.total = seat.place, seat.total
        assignment.points = card_points(match, seat.result)
        if kind.has_walked_off(seat):
            mode_of(event).walked_off(assignment, seat)
    elif match.status == Status.VOID:
        assignment.place = 1


def award(
    code: str, actor: Player | None, table_id: int, places: Mapping[int, int | None], reason: str
) -> None:
    """Stop the table and give it these places, by entrant. No place is a forfeit."""
    with locked_event(code) as event:
        role = require(event.club, actor, Role.SCORER)
        table = event.tables.filter(pk=table_id, outcome=Outcome.PENDING, published=True).first()
        if table is None or not event.is_under_way:
            raise StaleRequest(_("That table already has its result."))
        check_impartial(table, actor, role)
        before = result_at(table)
        if table.match and not assigned.stop(table.match.code):
            raise StaleRequest(_("That table already has its result."))
        set_places(event, table, places)
        log_change(event, Action.AWARDED, actor, reason, table, before)


def set_places(event: Event, table: EventTable, places: Mapping[int, int | None]) -> None:
    """Award a table these places, by entrant, closing up any gaps. No place is a forfeit."""
    assignments = list(table.assignments.all())
    given = [place for assignment in assignments if (place := places.get(assignment.entrant_id))]
    check_one_winner(table, given)
    closed_up = dict(zip(given, ranked(given), strict=True))
    for assignment in assignments:
        place = places.get(assignment.entrant_id)
        assignment.place = place and closed_up[place]
        assignment.absent, assignment.total, assignment.points = not place, None, 0
    Assignment.objects.bulk_update(assignments, ["place", "absent", "total", "points"])
    table.outcome, table.sheet = Outcome.AWARDED, None
    table.save(update_fields=["outcome", "sheet"])
    table.reports.all().delete()
    follow_places(event, table)


def follow_places(event: Event, table: EventTable) -> None:
    """Make the players' histories show a table that has places and no sheet, if it had real cards.

    An online match keeps its own result, which its moves prove.
    """
    if not mode_of(event).scored_by_hand:
        return
    placed = table.assignments.exclude(place=None)
    players = list(placed.select_related("entrant__player", "entrant__person"))
    if len(players) > 1 and table.outcome != Outcome.FORFEIT:
        rules = engine.read_rules(event.options, len(players))
        sheet = Sheet(rules, list(map(str, players)), places=[one.place or 0 for one in players])
        store_match(event, table, players, sheet)
        Assignment.objects.bulk_update(players, ["seat"])
        table.save(update_fields=["match"])
    elif table.match:
        delete_match(table.match)
        table.match = None


def store_match(
    event: Event, table: EventTable, players: Sequence[Assignment], sheet: Sheet
) -> Match:
    """Store a sheet in place of a table's match, and give each player a seat. The caller saves."""
    occupants, url = [one.entrant.occupant for one in players], event.get_absolute_url()
    table.match = match = store(sheet, occupants, table.match, kind=Kind.TOURNAMENT, event_url=url)
    for assignment, seat in zip(players, match.seated, strict=True):
        assignment.seat = seat
    return match


def check_one_winner(table: EventTable, places: Sequence[int]) -> None:
    """Raise a `Refusal` if first place is shared at a bracket's table."""
    if table.slot and places and list(places).count(min(places)) > 1:
        raise Refusal(
            _("A knockout needs one winner. Play another deal, or give first place to one.")
        )


def result_at(table: EventTable) -> list[tuple[int, int | None, int | None]]:
    """Return each entrant at a table with their place and total."""
    return list(table.assignments.values_list("entrant", "place", "total"))


def log_change(
    event: Event,
    action: Action,
    by: Player | None,
    reason: str,
    table: EventTable,
    before: Sequence[tuple[int, int | None, int | None]],
) -> LogEntry:
    """Log a change of a table's result, with each entrant's figures before and after."""
    entry = log(event, action, by, reason=reason, round=table.round, table=table.number)
    if number := table.match_number:
        entry.details["match"] = number
    entry.changes = [[*old, *new[1:]] for old, new in zip(before, result_at(table), strict=True)]
    entry.save(update_fields=["changes", "details"])
    return entry
