"""Everything about an event that is the same for all members, or for all outsiders."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.models import Match, Status
from tournaments.display.names import Audience, Name, names_of
from tournaments.events.programme import programme_of
from tournaments.formats.programme import Programme
from tournaments.formats.standings import Standing
from tournaments.formats.tables import Past
from tournaments.models import Assignment, Entrant, Event, EventTable, Presence, Stage
from tournaments.models.entrant import HOLDING_A_PLACE

PODIUM = 3


class Line(NamedTuple):
    name: Name | None
    assignment: Assignment | None = None
    seed: int | None = None
    words: str = ""  # for somebody who is not known yet
    through: bool = False


class Card(NamedTuple):
    """One table, or a slot of the bracket that has none yet."""

    title: str
    lines: list[Line]
    table: EventTable | None = None
    link: str = ""  # to watch it or to replay it


@dataclass
class Board:
    event: Event
    audience: Audience

    @property
    def insider(self) -> bool:
        return self.audience >= Audience.MEMBERS

    @cached_property
    def names(self) -> dict[int, Name]:
        return names_of(self.event.entrants.named(), self.audience)

    @cached_property
    def entrant_of(self) -> dict[int | None, Entrant]:
        return {name.entrant.player_id: name.entrant for name in self.names.values()}

    @cached_property
    def holding(self) -> list[Name]:
        return [name for name in self.names.values() if name.entrant.presence in HOLDING_A_PLACE]

    @cached_property
    def listed(self) -> list[Name]:
        return [name for name in self.names.values() if name.entrant.presence == Presence.LISTED]

    @cached_property
    def programme(self) -> Programme:
        return programme_of(self.event, drafts=False)

    @cached_property
    def standings(self) -> list[tuple[Standing, Name]]:
        lines = self.programme.standings() if self.programme.rounds else []
        return [(line, self.names[line.entrant]) for line in lines if line.entrant in self.names]

    @cached_property
    def line_of(self) -> dict[int, Standing]:
        return {line.entrant: line for line, _name in self.standings}

    @property
    def has_results(self) -> bool:
        """Before the first, or after a cancellation, places would mean nothing."""
        over = (
            table.places and table.entrants[1:] for one in self.programme.rounds for table in one
        )
        return any(over) and self.event.stage != Stage.CANCELLED

    @cached_property
    def forfeited(self) -> set[int]:
        """Those who did so at their latest table."""
        tables = [
            *(t for one in self.programme.rounds for t in one),
            *self.programme.bracket_tables.values(),
        ]
        latest = {one: table for table in tables for one in table.entrants}
        return {one for one, table in latest.items() if table.places and one not in table.placed}

    @cached_property
    def alive(self) -> set[int]:
        """Those who have a match to come in the bracket."""
        undecided = (stand for stand in self.programme.bracket() if stand.order is None)
        return {entrant for stand in undecided for entrant in stand.entrants}

    @cached_property
    def places(self) -> list[Name]:
        placed = (name for name in self.names.values() if name.entrant.place)
        return sorted(placed, key=lambda name: name.entrant.place or 0)

    @property
    def podium(self) -> list[Name]:
        """Nobody stands there who never played."""
        top = (name for name in self.places if (name.entrant.place or 0) <= PODIUM)
        return [name for name in top if name.entrant.club_points]

    @cached_property
    def ranking(self) -> list[tuple[int, Name]]:
        """The final places, or until then the standings."""
        if self.places:
            return [(name.entrant.place or 0, name) for name in self.places]
        return [(line.place, name) for line, name in self.standings if self.has_results]

    @cached_property
    def childrens_ranking(self) -> list[tuple[int, Name]]:
        young = [(place, name) for place, name in self.ranking if name.entrant.is_child]
        ranked = [(1 + sum(other < place for other, _name in young), name) for place, name in young]
        return ranked if self.event.childrens_prizes else []

    @property
    def current(self) -> list[Card]:
        """The tables that people are to sit at now."""
        tables = self.tables().filter(
            Q(outcome="") if self.event.seeds else Q(round=len(self.round_numbers))
        )
        return [self.card(table_title(table), table) for table in tables if not self.event.ended_at]

    @property
    def round_numbers(self) -> range:
        return range(1, len(self.programme.rounds) + 1)

    @cached_property
    def repeats(self) -> int:
        """Meetings of two who have met before, in the rounds seated and those planned."""
        if not self.event.setup.counts_rounds:
            return 0
        seated = [[table.entrants for table in tables] for tables in self.programme.rounds]
        return Past([*seated, *([] if self.event.in_room else self.event.planned)]).repeats

    def round(self, number: int) -> list[Card]:
        tables = self.tables().filter(round=number, slot="")
        return [self.card(table_title(table), table) for table in tables]

    def tables(self, *, published: bool = True) -> QuerySet[EventTable]:
        tables = self.event.tables.filter(published=published)
        tables = tables.select_related("match").prefetch_related("assignments")
        return tables.defer("match__snapshot", "match__options")

    def card(self, title: str, table: EventTable) -> Card:
        assignments = sorted(
            table.assignments.all(),
            key=lambda assignment: (assignment.absent, assignment.place or 0),
        )
        lines = [
            Line(self.names[assignment.entrant_id], assignment, through=assignment.place == 1)
            for assignment in assignments
            if assignment.entrant_id in self.names
        ]
        match, link = table.match, ""
        if match and self.may_open(match):
            link = match.get_absolute_url() + (
                "scores/" if match.real_cards else "replay/" if match.finished_at else ""
            )
        return Card(title, lines, table, link)

    def may_open(self, match: Match) -> bool:
        """Its link is the key to a private table."""
        return match.status != Status.VOID and (match.public or self.insider)


def table_title(table: EventTable) -> str:
    """A bracket can have several rounds in play at once."""
    words = {"round": table.round, "number": table.number}
    return (_("Round %(round)d, table %(number)d") if table.slot else _("Table %(number)d")) % words
