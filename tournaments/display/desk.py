"""What the organiser's desk lists."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from django.core.paginator import Page, Paginator

from accounts.models import Player
from games.live import Region
from games.models import Seat, Status
from tournaments.display.alphabet import alphabetical, matching
from tournaments.display.names import Audience, EntrantName
from tournaments.display.overview import Overview, TableTile
from tournaments.display.regions import FOLDER, rendered
from tournaments.display.shared import once_a_version, overview_of, recount_effect
from tournaments.display.standings import standings_table
from tournaments.display.words import full_title
from tournaments.events import seeds
from tournaments.events.running import seeded
from tournaments.models import Event, Outcome, Presence, Role, Seeding, Stage

NAMES_A_PAGE = 32
MOST_STANDINGS = 10


@dataclass
class Desk:
    """An event's entrants and open tables, each read only if the template shows them."""

    event: Event

    @cached_property
    def overview(self) -> Overview:
        return overview_of(self.event, Audience.STAFF)

    @property
    def _is_seeding(self) -> bool:
        return self.event.stage == Stage.OPEN and not self.event.setup.has_rounds

    @property
    def seeds_by_hand(self) -> bool:
        return self._is_seeding and self.event.seeding == Seeding.HAND

    @cached_property
    def names(self) -> list[EntrantName]:
        """Every entrant, in order of seed while a bracket is yet to be drawn."""
        names = self.overview.names
        if self._is_seeding and self.event.seeding != Seeding.LOT:
            return [
                names[one.pk] for one in seeded(self.event, [n.entrant for n in names.values()])
            ]
        return list(names.values())

    @property
    def checked_in(self) -> int:
        return sum(name.entrant.checked_in for name in self.overview.entered)

    @property
    def standings(self) -> Region:
        return desk_standings(self.event)

    @property
    def searchable(self) -> bool:
        return len(self.names) > NAMES_A_PAGE

    def page_of_names(self, search: str, number: str | None) -> "Page[EntrantName]":
        """Return one page of the entrants whose names hold `search`."""
        return Paginator(matching(self.names, search), NAMES_A_PAGE).get_page(number)

    @cached_property
    def pending(self) -> list[TableTile]:
        """The tables without a result."""
        tables = self.overview.tables().filter(outcome=Outcome.PENDING)
        open_ = tables if self.event.is_under_way else []
        return [self.overview.tile(full_title(table), table) for table in open_]

    @cached_property
    def may_come_back(self) -> set[int]:
        """The ids of those whom "Bring back" would bring back."""
        entrants = (name.entrant for name in self.names)
        return {entrant.pk for entrant in entrants if self.overview.may_come_back(entrant)}

    @cached_property
    def knocked_out(self) -> set[int]:
        """The ids of those who have no match left in a bracket that is still being played."""
        if not (self.event.seeds and self.event.is_under_way):
            return set()
        present = {name.entrant.pk for name in self.names if name.entrant.presence == Presence.IN}
        return present - self.overview.programme.still_in

    @cached_property
    def at_open_table(self) -> set[int]:
        """The ids of those who would give up a table by withdrawing."""
        programme = self.overview.programme
        tables = [*chain(*programme.rounds), *programme.bracket_tables.values()]
        return {one for table in tables if not table.places for one in table.entrants}

    @property
    def recount(self) -> bool:
        """Whether today's rules would place an event that finished under older ones differently."""
        return self.event.old_count and bool(recount_effect(self.event))

    @property
    def swaps_seeds(self) -> bool:
        """Whether there are two seeds left who could be swapped."""
        event = self.event
        if not seeds.may_swap(event):
            return False
        return not event.seeds or len(set(event.seeds) - seeds.have_played(event)) > 1

    @cached_property
    def awaited(self) -> set[int]:
        """The ids of the entrants whose table is waiting for them."""
        waiting = self.event.tables.filter(match__status=Status.WAITING).values("match")
        late = Seat.objects.filter(match__in=waiting, ready=False).values("player")
        return set(self.event.entrants.filter(player__in=late).values_list("pk", flat=True))


@once_a_version
def desk_standings(event: Event) -> Region:
    """Return the top of the standings, or of a bracket's final places."""
    overview = overview_of(event, Audience.STAFF)
    return rendered(
        "desk-standings",
        f"{FOLDER}desk/standings.html",
        event=event,
        places=overview.places[:MOST_STANDINGS] if event.seeds else [],
        standings=standings_table(overview, MOST_STANDINGS) if overview.has_results else None,
    )


def not_entered(event: Event) -> list[Player]:
    """Return the club's members who could be entered, by name."""
    entered = event.entrants.exclude(presence=Presence.MISSED).exclude(player=None).values("player")
    others = event.club.members.filter(role__gte=Role.MEMBER).exclude(player__in=entered)
    return alphabetical(one.player for one in others.select_related("player"))
