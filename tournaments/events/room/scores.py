"""A real table's scores: sent by one player and confirmed by another, or entered by a scorer."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from games import engine
from games.pad.sheet import Sheet
from games.tables.refusals import NotAllowed, Refusal, StaleRequest
from tournaments.events import results
from tournaments.events.forfeits import forfeit
from tournaments.events.locking import locked_event
from tournaments.events.log import log
from tournaments.events.modes import mode_of
from tournaments.models import (
    Action,
    Assignment,
    Entrant,
    Event,
    EventTable,
    Outcome,
    Role,
    ScoreReport,
)
from tournaments.models.rights import check_impartial, require


def players_at(table: EventTable) -> list[Assignment]:
    return list(
        table.assignments.filter(absent=False).select_related("entrant__player", "entrant__person")
    )


def record(event: Event, table: EventTable, sheet: Sheet) -> None:
    """Store a sheet as a table's result and as its match.

    The caller holds the lock. A corrected sheet replaces the table's match.
    """
    assignments = players_at(table)
    if len(assignments) != len(sheet.names):
        raise StaleRequest(_("The players at this table have changed. Look at it again."))
    results.check_one_winner(table, sheet.places)
    match = results.store_match(event, table, assignments, sheet)
    for assignment, seat in zip(assignments, match.seated, strict=True):
        assignment.place, assignment.total = seat.place, seat.total if sheet.deals else None
        assignment.points = results.card_points(match, seat.result)
    Assignment.objects.bulk_update(assignments, ["seat", "place", "total", "points"])
    table.sheet, table.outcome = sheet.to_json(), Outcome.PLAYED
    table.save()
    table.reports.all().delete()


@contextmanager
def _scoring(code: str, table_id: int) -> Iterator[tuple[Event, EventTable]]:
    with locked_event(code) as event:
        table = event.tables.filter(pk=table_id, published=True, outcome=Outcome.PENDING).first()
        if table is None or not (mode_of(event).scored_by_hand and event.is_under_way):
            raise StaleRequest(_("That table already has its result."))
        yield event, table


def _check_seated(table: EventTable, entrant: Entrant) -> None:
    if not table.assignments.filter(entrant=entrant, absent=False).exists():
        raise NotAllowed(_("You do not have a seat at this table."))


class SheetChanged(StaleRequest):
    """A refusal because another phone changed a player's sheet after it was read."""


def report(
    entrant: Entrant, table_id: int, sheet: Sheet, *, send: bool, replacing: Sheet | None = None
) -> None:
    """Keep a player's sheet. Once two that were sent agree, that is the result.

    `replacing` is the sheet from which this one was made.
    """
    with _scoring(entrant.event.code, table_id) as (event, table):
        _check_seated(table, entrant)
        if len(players_at(table)) != len(sheet.names):
            raise StaleRequest(_("The players at this table have changed. Look at it again."))
        own = table.reports.filter(entrant=entrant).first()
        kept = _read(own, sheet).checksums if own else []
        if replacing and kept != replacing.checksums:
            raise SheetChanged(_("Those scores have been changed. Look at them again."))
        if own and not send and kept == sheet.checksums:
            return  # a deal that comes again must not take back what was sent
        if send:
            results.check_one_winner(table, sheet.places)
        if send and not sheet.is_over and event.seconds_left != 0:
            raise Refusal(_("The match is not over, and time has not been called."))
        sent = {"sheet": sheet.to_json(), "sent": send}
        table.reports.update_or_create(entrant=entrant, defaults=sent)
        others = [
            _read(one, sheet) for one in table.reports.filter(sent=True).exclude(entrant=entrant)
        ]
        if send and others and all(map(sheet.agrees_with, others)):
            record(event, table, max([*others, sheet], key=_detail))


def _read(one: ScoreReport, like: Sheet) -> Sheet:
    return Sheet(like.rules, like.names, **one.sheet)


def _detail(sheet: Sheet) -> tuple[int, int]:
    return len(sheet.deals), sum(len(hand.cards) for deal in sheet.deals for hand in deal.hands)


def confirm(entrant: Entrant, table_id: int, report_id: int, seen: str) -> None:
    """Make another player's report the table's result.

    `seen` is the sheet's fingerprint as it was shown, since its sender may have changed it since.
    """
    with _scoring(entrant.event.code, table_id) as (event, table):
        _check_seated(table, entrant)
        chosen = _sent(table, report_id, seen)
        if chosen.entrant_id == entrant.pk:
            raise NotAllowed(_("Somebody else has to confirm what you sent."))
        sheet = sheet_at(event, table, chosen.sheet)
        others = table.reports.filter(sent=True).exclude(entrant=entrant)
        if not all(sheet.agrees_with(_read(one, sheet)) for one in others):
            raise StaleRequest(
                _("The reports from this table differ, so a scorer has to settle it.")
            )
        record(event, table, sheet)


def accept(code: str, actor: Player | None, table_id: int, report_id: int, seen: str) -> None:
    """Make a player's report the table's result, as a scorer. `seen` is as for `confirm`."""
    with _scoring(code, table_id) as (event, table):
        check_impartial(table, actor, require(event.club, actor, Role.SCORER))
        record(event, table, sheet_at(event, table, _sent(table, report_id, seen).sheet))


def _sent(table: EventTable, report_id: int, seen: str) -> ScoreReport:
    chosen = table.reports.filter(pk=report_id, sent=True).first()
    if chosen is None or chosen.fingerprint != seen:
        raise StaleRequest(_("Those scores have been changed. Look at them again."))
    return chosen


def enter_slip(code: str, actor: Player | None, table_id: int, sheet: Sheet) -> None:
    """Make a sheet that a scorer typed in the table's result."""
    with _scoring(code, table_id) as (event, table):
        check_impartial(table, actor, require(event.club, actor, Role.SCORER))
        record(event, table, sheet)


def mark_absent(
    code: str, actor: Player | None, table_id: int, entrant_id: int, *, absent: bool = True
) -> None:
    """Have an entrant forfeit at a table, or not after all.

    Any report had other columns, so it goes.
    """
    with _scoring(code, table_id) as (event, table):
        check_impartial(table, actor, require(event.club, actor, Role.SCORER))
        if (
            assignment := table.assignments.filter(entrant=entrant_id, absent=not absent).first()
        ) is None:
            raise StaleRequest(_("The players at this table have changed. Look at it again."))
        log(
            event,
            Action.ABSENT if absent else Action.PRESENT,
            actor,
            assignment.entrant,
            round=table.round,
        )
        if absent:
            forfeit(event, table, entrant_id)
        else:
            table.assignments.filter(pk=assignment.pk).update(absent=False)
            table.reports.all().delete()


def sheet_at(
    event: Event,
    table: EventTable,
    typed: Mapping[str, Any] | None = None,
    names: Mapping[int, object] | None = None,
) -> Sheet:
    """Return a sheet for those who are playing at a table, in seat order, with any `typed`."""
    assignments = players_at(table)
    called = [
        str(names[one.entrant_id] if names else one.entrant.public_name) for one in assignments
    ]
    return Sheet(engine.read_rules(event.options, len(assignments)), called, **typed or {})
