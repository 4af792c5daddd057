"""Making one entrant of two, when somebody was entered twice in one event."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import Refusal
from tournaments.events.corrections import place_again
from tournaments.events.entries import fill_from_waiting_list, withdraw_locked
from tournaments.events.locking import locked_event
from tournaments.events.log import log
from tournaments.events.modes import mode_of
from tournaments.models import (
    Action,
    Assignment,
    Correction,
    Entrant,
    Event,
    Outcome,
    Presence,
    ScoreReport,
    Wish,
)

# Of two entries, the one whose presence comes first here stays, with its private link.
PRESENCES = [Presence.IN, Presence.RESTING, Presence.LISTED, Presence.OUT, Presence.MISSED]


class Drawn(NamedTuple):
    """One round as it was drawn for one of the two entries."""

    assignment: Assignment
    opponents: set[int]

    @property
    def is_game(self) -> bool:
        """Whether they sat down to play, which a bye or a forfeit does not show."""
        unplayed = self.assignment.table.outcome in (Outcome.BYE, Outcome.FORFEIT)
        return not (unplayed or self.assignment.absent)


class Merged(NamedTuple):
    """What became of two entries of one event."""

    kept: Entrant
    moved: list[tuple[str, int | None, int]]  # each final place that moves: whose, from and to


def merge_entries(code: str, entrant_ids: Sequence[int], by: Player | None) -> Merged:
    """Make one entrant of two, with the games of both.

    The caller has checked the right to, and gives the one that is left its person and account.
    """
    with locked_event(code) as event:
        mode_of(event).discard_draft()
        two = list(event.entrants.filter(pk__in=entrant_ids))
        draws = {one.pk: list(_draws(one)) for one in two}
        played = {pk for pk, own in draws.items() if any(draw.is_game for draw in own)}
        in_bracket = {one.pk for one in two if one.pk in event.seeds}
        first = in_bracket & played or in_bracket
        kept, other = sorted(
            two, key=lambda one: (one.pk not in first, PRESENCES.index(Presence(one.presence)))
        )
        if other.pk not in in_bracket:
            _move_games(event, kept, other, draws)
            _take_over(event, kept, other)
        elif other.pk in played:
            raise _two_people(event, _("Both have a place in the knockout of %(event)s."))
        else:  # a bracket cannot lose a seed
            withdraw_locked(event, other, by)
            nameless = {"person": None, "player": None, "label": _("Entered twice")}
            event.entrants.filter(pk=other.pk).update(**nameless)
        if event.started_at:
            log(event, Action.MERGED, by, kept)
        else:
            fill_from_waiting_list(event)
        places = place_again(event)
        moved = event.entrants.with_names().filter(pk__in=places).order_by("place")
        return Merged(kept, [(str(one), *places[one.pk]) for one in moved])


def _draws(entrant: Entrant) -> Iterator[Drawn]:
    own = entrant.assignments.select_related("table").prefetch_related("table__assignments")
    for assignment in own.order_by("round"):
        seated = {one.entrant_id for one in assignment.table.assignments.all()}
        yield Drawn(assignment, seated - {entrant.pk})


def _two_people(event: Event, sentence: str, **words: int) -> Refusal:
    advice = _("If one of the two seats is empty, record that it was forfeited, and merge again.")
    return Refusal(f"{sentence % {'event': event.name, **words}} {advice}")


def _move_games(event: Event, kept: Entrant, other: Entrant, draws: dict[int, list[Drawn]]) -> None:
    """Give all tables to one entry. Of two that cannot both be theirs, the one played stays."""
    both = [*draws[kept.pk], *draws[other.pk]]
    rounds, met = set[int](), {kept.pk, other.pk}
    for draw in sorted(both, key=lambda one: (not one.is_game, one.assignment.absent)):
        number = draw.assignment.round
        again = event.setup.all_meet and not draw.assignment.table.slot and draw.opponents & met
        if draw.is_game and number in rounds:
            raise _two_people(event, _("Both have a seat in round %(n)d of %(event)s."), n=number)
        if draw.is_game and again:
            raise _two_people(event, _("Both have played the same opponent in %(event)s."))
        if number in rounds or again:
            _unseat(draw)
        else:
            rounds.add(number)
            met |= set() if draw.assignment.table.slot else draw.opponents
    other.assignments.update(entrant=kept)


def _unseat(draw: Drawn) -> None:
    """Delete a seat that nobody played in. Whoever is then alone at the table has had a bye."""
    table = draw.assignment.table
    table.corrections.all().delete()  # they could not be undone
    draw.assignment.delete()
    if (left := Assignment.objects.filter(table=table).count()) == 0:
        table.delete()
    elif left == 1 and table.assignments.filter(absent=False).exists():
        table.outcome = Outcome.BYE
        table.save(update_fields=["outcome"])


def _take_over(event: Event, kept: Entrant, other: Entrant) -> None:
    """Give one entry all else that names the other, and delete the other."""
    other.byes.exclude(round__in=kept.byes.values("round")).update(entrant=kept)
    ScoreReport.objects.filter(entrant=other).update(entrant=kept)
    Wish.objects.filter(entrant=other).update(entrant=kept)
    Wish.objects.filter(other=other).update(other=kept)
    Wish.objects.filter(entrant=kept, other=kept).delete()
    event.log.filter(entrant=other).update(entrant=kept)

    def moved(pk: Any) -> Any:
        return kept.pk if pk == other.pk else pk

    for entry in event.log.exclude(changes=[]):
        entry.changes = [[moved(pk), *figures] for pk, *figures in entry.changes]
        entry.save(update_fields=["changes"])
    for correction in Correction.objects.filter(table__event=event):
        for chair in correction.before["chairs"]:
            chair["entrant_id"] = moved(chair["entrant_id"])
        correction.save(update_fields=["before"])
    kept.checked_in, kept.seed = kept.checked_in or other.checked_in, kept.seed or other.seed
    kept.save(update_fields=["checked_in", "seed"])
    other.delete()
