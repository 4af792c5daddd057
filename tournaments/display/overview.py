"""Everything about an event that is the same for all members, or for all outsiders."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.names import fold_name
from games.models import Match, Status
from tournaments.display.names import Audience, ClubNames, EntrantName
from tournaments.display.words import decimals, full_title
from tournaments.events.entries import why_not_back
from tournaments.events.modes import mode_of
from tournaments.events.programme import programme_of
from tournaments.formats.programme import Programme
from tournaments.formats.standings import Standing
from tournaments.formats.tables import PastSeating
from tournaments.models import Assignment, Entrant, Event, EventTable, Outcome, Presence, Stage
from tournaments.models.entrant import HOLDING_A_PLACE

PODIUM = 3


class TileRow(NamedTuple):
    """One entrant on a tile."""

    name: EntrantName
    assignment: Assignment

    @property
    def is_absent(self) -> bool:
        return self.assignment.absent


class TableTile(NamedTuple):
    """The box that shows one table."""

    title: str
    rows: list[TileRow]
    table: EventTable
    link: str  # to watch it or to replay it

    @property
    def link_words(self) -> str:
        if self.table.match and self.table.match.real_cards:
            return _("Scores")
        return _("Replay") if self.table.outcome or self.table.event.ended_at else _("Watch")

    @property
    def players(self) -> list[TileRow]:
        """The rows of those who sit there, which leaves out whoever forfeits."""
        return [row for row in self.rows if not row.is_absent]

    @property
    def is_unplayed(self) -> bool:
        """Whether nobody has to go to it, as it is a bye or has been forfeited."""
        return self.table.outcome in (Outcome.BYE, Outcome.FORFEIT)


@dataclass
class Overview:
    """An event's names, tables and standings as one audience sees them, each read once."""

    event: Event
    audience: Audience

    @property
    def for_members(self) -> bool:
        return self.audience >= Audience.CHILDREN

    @property
    def are_answers(self) -> bool:
        """Whether the entries are only people's word that they will be at a venue."""
        event = self.event
        return bool(event.starts_at and not event.started_at and mode_of(event).has_venue)

    @property
    def hides_entrants(self) -> bool:
        return self.are_answers and self.audience < Audience.ROOM

    @cached_property
    def names(self) -> dict[int, EntrantName]:
        if self.hides_entrants:
            return {}
        return ClubNames(self.event.club_id, self.audience).names_of(
            self.event.entrants.with_names()
        )

    @cached_property
    def entrant_of(self) -> dict[int | None, Entrant]:
        return {name.entrant.player_id: name.entrant for name in self.names.values()}

    @cached_property
    def entered(self) -> list[EntrantName]:
        return [name for name in self.names.values() if name.entrant.presence in HOLDING_A_PLACE]

    @cached_property
    def waiting_list(self) -> list[EntrantName]:
        return [name for name in self.names.values() if name.entrant.presence == Presence.LISTED]

    @cached_property
    def programme(self) -> Programme:
        return programme_of(self.event, drafts=False)

    @cached_property
    def standings(self) -> list[tuple[Standing, EntrantName]]:
        """The standings, of which there are none before the first result."""
        standings = self.work_out_standings() if self.programme.has_results else []
        return [
            (standing, self.names[standing.entrant])
            for standing in standings
            if standing.entrant in self.names
        ]

    def work_out_standings(self) -> list[Standing]:
        return self.programme.standings()

    @cached_property
    def standing_of(self) -> dict[int, Standing]:
        return {standing.entrant: standing for standing, _name in self.standings}

    @cached_property
    def score_decimals(self) -> int:
        return decimals(standing.score for standing, _name in self.standings)

    @property
    def has_results(self) -> bool:
        """Whether there are places to show. After a cancellation they would mean nothing."""
        return bool(self.standings) and self.event.stage != Stage.CANCELLED

    def own_standing(self, entrant: Entrant) -> Standing | None:
        """Return an entrant's standing, if there are places to show."""
        return self.standing_of.get(entrant.pk) if self.has_results else None

    def may_come_back(self, entrant: Entrant) -> bool:
        return why_not_back(self.event, entrant, self.programme) is None

    @cached_property
    def forfeited(self) -> set[int]:
        """The ids of those who forfeited at their latest table."""
        tables = [
            *(t for one in self.programme.rounds for t in one),
            *self.programme.bracket_tables.values(),
        ]
        latest = {one: table for table in tables for one in table.entrants}
        return {one for one, table in latest.items() if one in table.absent}

    @cached_property
    def places(self) -> list[EntrantName]:
        placed = (name for name in self.names.values() if name.entrant.place)
        return sorted(placed, key=lambda name: name.entrant.place or 0)

    @property
    def podium(self) -> list[EntrantName]:
        """Those in the first three places, but for any who never played."""
        top = (name for name in self.places if (name.entrant.place or 0) <= PODIUM)
        return [name for name in top if name.entrant.club_points]

    @cached_property
    def ranking(self) -> list[tuple[int, EntrantName]]:
        """The final places, or until then the standings."""
        if self.places:
            return [(name.entrant.place or 0, name) for name in self.places]
        return [(standing.place, name) for standing, name in self.standings if self.has_results]

    @property
    def ranking_with_scores(self) -> list[tuple[int, EntrantName, Standing | None]]:
        return [
            (place, name, self.standing_of.get(name.entrant.pk)) for place, name in self.ranking
        ]

    @cached_property
    def childrens_ranking(self) -> list[tuple[int, EntrantName]]:
        young = [(place, name) for place, name in self.ranking if name.entrant.is_child]
        ranked = [(1 + sum(other < place for other, _name in young), name) for place, name in young]
        return ranked if self.event.childrens_prizes else []

    @cached_property
    def current(self) -> list[TableTile]:
        """The tables that people are to sit at now."""
        if self.event.ended_at:
            return []
        if self.event.seeds or not mode_of(self.event).is_in_step:
            return [self.tile(full_title(one), one) for one in self.tables().filter(outcome="")]
        return self.round(len(self.round_numbers))

    @cached_property
    def playing(self) -> list[EventTable]:
        """Those of the current tables that have no result."""
        return [tile.table for tile in self.current if not tile.table.outcome]

    @property
    def round_numbers(self) -> range:
        """The rounds that have a page, which an arena's do not."""
        is_timed = self.event.setup.main_format.is_timed
        return range(1, 1 if is_timed else len(self.programme.rounds) + 1)

    @cached_property
    def repeats(self) -> int:
        """Meetings of two who have met before, in the rounds seated and those planned."""
        if not self.event.setup.counts_rounds:
            return 0
        seated = [[table.entrants for table in tables] for tables in self.programme.rounds]
        return PastSeating([*seated, *mode_of(self.event).settled_plan]).repeats

    def round(self, number: int) -> list[TableTile]:
        tables = self.tables().filter(round=number, slot="")
        return [self.tile(table_title(table), table) for table in tables]

    def tables(self, *, published: bool = True) -> QuerySet[EventTable]:
        tables = self.event.tables.filter(published=published)
        tables = tables.select_related("match").prefetch_related("assignments")
        return tables.defer("match__snapshot", "match__options")

    def tile(self, title: str, table: EventTable) -> TableTile:
        """Return a table's tile, the best placed first, with a link if its match may be opened."""
        assignments = sorted(
            table.assignments.all(),
            key=lambda assignment: (assignment.absent, assignment.place or 0),
        )
        rows = [
            TileRow(self.names[assignment.entrant_id], assignment)
            for assignment in assignments
            if assignment.entrant_id in self.names
        ]
        match, link = table.match, ""
        if match and self.may_open(match):
            watching = "table-replay" if match.finished_at else "table"
            link = reverse("table-scores" if match.real_cards else watching, args=[match.code])
        return TableTile(title, rows, table, link)

    def may_open(self, match: Match) -> bool:
        """Return whether this audience may be given a match's link.

        Its link is the key to a private table.
        """
        return match.status != Status.VOID and (match.public or self.for_members)


def table_title(table: EventTable) -> str:
    """Return a table's title, for a page that says which round it is."""
    if table.match_number:
        return full_title(table)
    return _("Table %(number)d") % {"number": table.number}


def by_name(tiles: list[TableTile]) -> list[tuple[EntrantName, TableTile]]:
    """Return who sits where, in the order of the alphabet."""
    seated = ((row.name, tile) for tile in tiles for row in tile.players)
    return sorted(seated, key=lambda pair: fold_name(pair[0].name))
