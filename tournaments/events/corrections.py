"""Changing a result afterwards. Standings and places follow; tables already seated stay."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import Player
from games.pad.sheet import Sheet
from games.tables import assigned
from games.tables.refusals import Refusal, StaleRequest
from tournaments.events import results, running
from tournaments.events.locking import locked_event
from tournaments.events.log import log
from tournaments.events.modes import mode_of
from tournaments.events.programme import programme_of
from tournaments.events.room import scores
from tournaments.formats import knockout, tables
from tournaments.formats.programme import Programme
from tournaments.formats.standings import Standing
from tournaments.models import (
    Action,
    Assignment,
    Correction,
    Event,
    EventTable,
    Outcome,
    Role,
    Stage,
)
from tournaments.models.rights import require

PREVIEW, APPLY, VOID, KEEP = "preview", "apply", "void", "keep"
OF_TABLE = ("round", "slot", "outcome", "sheet", "went_on", "match_id")
OF_ASSIGNMENT = ("entrant_id", "number", "absent", "place", "total", "points", "seat_id")


@dataclass
class CorrectionEffect:
    """What a correction does, or would."""

    before: list[Standing]
    after: list[Standing] = field(default_factory=list)
    changes: list[list[int | None]] = field(default_factory=list)  # as in the log
    later: list[tuple[EventTable, list[int]]] = field(default_factory=list)  # with their entrants
    places: dict[int, tuple[int | None, int]] = field(default_factory=dict)  # final ones that move
    reseeds: bool = False  # a finale

    @property
    def moves(self) -> list[tuple[Standing, Standing]]:
        """Each standing whose place or score changes, as it was and as it is."""
        before = {standing.entrant: standing for standing in self.before}
        both = ((before[standing.entrant], standing) for standing in self.after)
        return [(old, new) for old, new in both if (old.place, old.score) != (new.place, new.score)]


class _RollBack(Exception):
    pass


def correct(
    code: str,
    actor: Player | None,
    table_id: int,
    result: Sheet | Mapping[int, int | None],
    reason: str,
    choice: str,
) -> CorrectionEffect:
    """Replace a table's result with a new sheet or with places, and return the effect.

    A match with real cards follows. An online match keeps its moves and its own result.
    """

    def change(event: Event, table: EventTable) -> None:
        if isinstance(result, Sheet):
            scores.record(event, table, result)
        else:
            results.set_places(event, table, result)
        event.tables.filter(pk=table.pk).update(went_on=None)

    return _amend(code, actor, table_id, change, reason, choice)


def undo(
    code: str, actor: Player | None, table_id: int, entry_id: int, choice: str
) -> CorrectionEffect:
    """Take back a table's latest correction, and bring back the matches that it made void."""

    def change(event: Event, table: EventTable) -> Correction:
        latest = table.corrections.filter(undone=False).order_by("pk").last()
        if latest is None or latest.entry_id != entry_id:
            raise StaleRequest(_("Only a table's latest correction can be undone."))
        was = latest.before
        for assignment in was["chairs"]:
            kept = {name: assignment[name] for name in ("absent", "place", "total", "points")}
            table.assignments.filter(entrant=assignment["entrant_id"]).update(**kept)
        if was["sheet"]:
            scores.record(event, table, scores.sheet_at(event, table, was["sheet"]))
        table.outcome, table.sheet, table.went_on = was["outcome"], was["sheet"], was["went_on"]
        table.save(update_fields=["outcome", "sheet", "went_on"])
        if not table.sheet:
            results.follow_places(event, table)
        latest.undone = True
        latest.save(update_fields=["undone"])
        return latest

    return _amend(code, actor, table_id, change, "", choice)


def _amend(
    code: str,
    actor: Player | None,
    table_id: int,
    change: Callable[[Event, EventTable], Correction | None],
    reason: str,
    choice: str,
) -> CorrectionEffect:
    """Make a change to a table's result, log it, and carry it through the event.

    A preview does all that the real thing would, and is then rolled back.
    """
    with suppress(_RollBack), locked_event(code) as event:
        require(event.club, actor, Role.ORGANISER)
        table = event.tables.filter(pk=table_id).exclude(outcome__in=["", Outcome.BYE]).first()
        if table is None or event.stage == Stage.CANCELLED:
            raise StaleRequest(_("That table has no result to correct."))
        keeps_draft = event.drafted_by_hand or event.setup.main_format.keeps_draft_on_correction
        if event.seeds or not keeps_draft:
            mode_of(event).discard_draft()
        old, was, standing = (
            programme_of(event, drafts=False),
            _snapshot(table),
            results.result_at(table),
        )
        effect, undone = CorrectionEffect(old.standings()), change(event, table)
        entry = results.log_change(
            event, Action.UNDONE if undone else Action.CORRECTED, actor, reason, table, standing
        )
        seeds = _seeds_now(event, table, old, undone)
        effect.reseeds = seeds != event.seeds
        was |= {"seeds": event.seeds, "top": _top(old)}
        voided = _settle_later_matches(event, table, old, seeds, effect, choice, actor)
        if undone:
            _restore_voided(event, undone.voided)
        else:
            Correction.objects.create(table=table, entry=entry, before=was, voided=voided)
        effect.after, effect.changes = programme_of(event, drafts=False).standings(), entry.changes
        effect.places = place_again(event)
        if choice == PREVIEW:
            raise _RollBack
    return effect


def _top(programme: Programme) -> list[int]:
    """Return whom the standings would put in the finale that has been drawn."""
    return programme.qualifiers()[: len(programme.seeds)] if programme.seeds else []


def _seeds_now(
    event: Event, table: EventTable, old: Programme, undone: Correction | None
) -> list[int]:
    """Return the bracket's seeds after a change to a table.

    The organiser may have swapped some, so they follow the standings only if the top has changed,
    and an undoing brings back those that its correction found.
    """
    if table.slot or (top := _top(programme_of(event))) == _top(old):
        return list(event.seeds)
    return list(undone.before["seeds"]) if undone and undone.before.get("top") == top else top


def _settle_later_matches(
    event: Event,
    table: EventTable,
    old: Programme,
    seeds: list[int],
    effect: CorrectionEffect,
    choice: str,
    by: Player | None,
) -> list[dict[str, Any]]:
    """Void or keep the bracket's matches that no longer follow. Return those made void."""
    if not event.seeds:
        return []
    now = programme_of(event)
    outdated = knockout.outdated_slots(event.setup.bracket(len(seeds)), seeds, now.bracket_tables)
    later = list(event.tables.filter(slot__in=outdated).select_related("match"))
    effect.later = [(one, list(now.bracket_tables[one.slot].entrants)) for one in later]
    if later and choice == APPLY:
        raise Refusal(_("Later matches depend on this one. Choose to void them or to keep them."))
    if later:
        log(event, Action.KEPT if choice == KEEP else Action.VOIDED, by, count=len(later))
    if later and choice == KEEP:
        course = next((one.order for one in old.bracket() if one.slot.key == table.slot), None)
        event.tables.filter(pk=table.pk).update(went_on=course)
        return []
    event.seeds, voided = seeds, [_snapshot(one) for one in later if one.outcome]
    drop_tables(event, later)
    return voided


def drop_tables(event: Event, dropped: Sequence[EventTable]) -> None:
    """Delete tables, and stop those of their matches that are not over."""
    matches = (one.match for one in dropped if one.match and not one.outcome)
    for match in sorted(matches, key=lambda one: one.pk):
        assigned.stop(match.code)
    event.tables.filter(pk__in=[one.pk for one in dropped]).delete()


def _snapshot(table: EventTable) -> dict[str, Any]:
    """Return a table and its assignments as a `Correction` stores them."""
    return {name: getattr(table, name) for name in OF_TABLE} | {
        "chairs": list(table.assignments.values(*OF_ASSIGNMENT))
    }


def _restore_voided(event: Event, voided: list[dict[str, Any]]) -> None:
    """Put back those of the voided tables that fit the bracket again."""
    seated = programme_of(event).bracket_tables
    wanted = {one["slot"]: one for one in voided if one["slot"] not in seated}
    for slot, one in wanted.items():
        entrants, places = (
            [assignment[name] for assignment in one["chairs"]] for name in ("entrant_id", "place")
        )
        seated[slot] = tables.Sitting(tuple(entrants), tuple(places), went_on=one["went_on"])
    unfit = (
        knockout.outdated_slots(event.setup.bracket(len(event.seeds)), event.seeds, seated)
        if wanted
        else []
    )
    for one in (one for slot, one in wanted.items() if slot not in unfit):
        last = event.tables.filter(round=one["round"]).aggregate(last=Max("number", default=0))[
            "last"
        ]
        table = event.tables.create(number=last + 1, **{name: one[name] for name in OF_TABLE})
        Assignment.objects.bulk_create(
            Assignment(table=table, round=table.round, **c) for c in one["chairs"]
        )


def place_again(event: Event) -> dict[int, tuple[int | None, int]]:
    """Give a finished event new places, or reopen it if it now has matches to play.

    Return the places that move, each as it was and as it is.
    """
    if event.stage != Stage.FINISHED:
        return {}
    old, programme = dict(event.entrants.values_list("pk", "place")), programme_of(event)
    if not knockout.is_over(programme.bracket()):
        event.entrants.update(place=None, club_points=0)
        event.stage, event.ended_at = Stage.RUNNING, None
        return {}
    running.store_final_places(event, places := programme.places())
    return {pk: (old[pk], new) for pk, new in places.items() if new != old[pk]}
