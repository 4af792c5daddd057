"""A whole event, whatever its format: what is to be played next, and how it ended."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial
from itertools import combinations
from random import Random
from typing import NamedTuple

from tournaments.formats import brackets, knockout
from tournaments.formats.base import BracketFormat, BracketShape, Format, RoundsFormat, RoundToSeat
from tournaments.formats.catalogue import FINALES, FORMATS
from tournaments.formats.leads import share_leads
from tournaments.formats.standings import TIE_BREAKS, Standing, round_robin_standings, standings
from tournaments.formats.tables import Draw, PastSeating, Round, Sitting, table_sizes
from tournaments.formats.wishes import Wishes


@dataclass(frozen=True)
class Setup:
    """The settings of an event that decide who plays whom."""

    format: str
    table_size: int
    rounds: int = 0  # if the format counts them
    finale: str = ""  # the name of a bracket that follows the rounds
    finalists: int = 0
    through: int = 1  # from each table of a knockout
    third_place: bool = False
    tie_breaks: Sequence[str] = TIE_BREAKS  # as chosen; `tie_break_order` has those that apply
    old_count: bool = False  # a round robin counts as a Swiss, and head to head applies only once
    old_bracket: bool = False  # see `brackets.double`

    @property
    def main_format(self) -> Format:
        return FORMATS[self.format]

    @property
    def bracket_format(self) -> BracketFormat | None:
        """The format itself if it is a bracket, or else its finale, if it has one."""
        main = self.main_format
        return main if isinstance(main, BracketFormat) else FINALES.get(self.finale)

    @property
    def has_rounds(self) -> bool:
        return self.main_format.has_rounds

    @property
    def counts_rounds(self) -> bool:
        """Whether the organiser says how many there are."""
        return self.main_format.counts_rounds

    @property
    def all_meet(self) -> bool:
        return self.main_format.all_meet and not self.old_count

    @property
    def tie_break_order(self) -> Sequence[str]:
        return self.tie_breaks if self.old_count else self.main_format.tie_breaks(self.tie_breaks)

    def bracket(self, entrants: int) -> list[brackets.Slot]:
        """Return the slots of the bracket for so many seeds."""
        assert self.bracket_format
        return self.bracket_format.slots(
            BracketShape(
                entrants, self.table_size, self.through, self.third_place, self.old_bracket
            )
        )


class NewRound(NamedTuple):
    """The step of seating one more round."""

    draw: Draw
    planned: list[Draw]  # a mixer's rounds after this one


class NewRounds(NamedTuple):
    """The step of seating several rounds, which are played side by side."""

    draws: list[Draw]


class Wait(NamedTuple):
    """The step of doing nothing until the event changes, or else until a time."""

    until: datetime | None = None


class TimeUp:
    """The step of stopping the clock of an event that runs for a set time."""


class NewBracket(NamedTuple):
    """The step of drawing the finale, with its entrants in order of seed."""

    seeds: list[int]


class NewTables(NamedTuple):
    """The step of seating the bracket's tables whose players are now known."""

    tables: list[tuple[knockout.SlotState, list[int]]]


class FinalPlaces(NamedTuple):
    """The step that ends an event, with each entrant's place."""

    places: dict[int, int]
    early: bool = False  # rounds were still to come, but too few were left


Step = NewRound | NewRounds | NewBracket | NewTables | FinalPlaces | Wait | TimeUp


@dataclass
class Programme:
    """An event's settings, entrants and results so far, from which the rest follows."""

    setup: Setup
    lots: Mapping[int, int]  # for everyone who has taken part
    present: Set[int]  # those to be seated
    resting: Set[int] = frozenset()  # those who sit out, and mean to come back
    rounds: list[Round] = field(default_factory=list)
    planned: list[Draw] = field(default_factory=list)
    seeds: Sequence[int] = ()  # of the bracket, once there is one
    bracket_tables: dict[str, Sitting] = field(default_factory=dict)  # by slot
    wishes: Wishes = field(default_factory=Wishes)
    byes: Set[int] = frozenset()  # those who have been granted one for the next round
    by_hand: bool = False  # the first of `planned` is a draft that the organiser has changed
    ended: bool = False
    bots: Set[int] = frozenset()

    @property
    def is_mid_round(self) -> bool:
        """Whether a table of the rounds still has no result."""
        return not all(table.places for tables in reversed(self.rounds) for table in tables)

    @property
    def at_a_table(self) -> set[int]:
        """Those who have a table of the rounds to finish."""
        tables = (table for one in self.rounds for table in one if not table.places)
        return {one for table in tables for one in table.entrants if one not in table.absent}

    @property
    def has_results(self) -> bool:
        """Whether a table of the rounds has a result that is more than a bye."""
        return any(table.places and table.entrants[1:] for one in self.rounds for table in one)

    def standings(self) -> list[Standing]:
        order = self.setup.tie_break_order
        if self.setup.all_meet:
            return round_robin_standings(self.rounds, self._unseated(), self.lots, order)
        return standings(self.rounds, self.lots, order, again=not self.setup.old_count)

    def _unseated(self) -> Round:
        """Return as forfeits the games that a round robin's rounds ended without."""
        if not (self.rounds and (self.ended or self.seeds)):
            return []
        met, stayed = PastSeating.of(self.rounds).met, {*self.present, *self.seeds}
        drawn_last = {one for table in self.rounds[-1] for one in table.entrants}
        games = []
        for two in combinations(sorted(self.lots), 2):
            if not met[two]:
                # Both stayed if one sat the last rounds out, and was drawn into the finale.
                there = stayed & drawn_last if stayed.issuperset(two) else stayed
                games.append(Sitting(two, tuple(1 if one in there else None for one in two)))
        return games

    def bracket(self) -> list[knockout.SlotState]:
        slots = self.setup.bracket(len(self.seeds)) if self.seeds else []
        return knockout.progress(slots, self.seeds, self.bracket_tables)

    @cached_property
    def still_in(self) -> set[int]:
        """Those who have a match to play or to finish in the bracket."""
        return knockout.still_in(self.bracket())

    def next_step(self, chance: Random) -> Step | None:
        """Return what follows from the results so far, or None while there is a wait."""
        if self.seeds:
            return self._next_in_bracket()
        main = self.setup.main_format
        assert isinstance(main, RoundsFormat)  # a bracket has its seeds from the start
        if self.is_mid_round:
            return None
        past, staying = PastSeating.of(self.rounds), self.present | self.resting
        goes_on = partial(main.has_another_round, past=past, rounds=self.setup.rounds)
        drawn = self.lots.keys() if self.setup.all_meet else self.present
        if len(self.present) > 1 and goes_on(drawn):
            return self._next_round(main, drawn, past, chance)
        if len(self.present) < 2 and goes_on(staying):
            return None
        if self.setup.finale and len(best := self.qualifiers()) > 1:
            return NewBracket(best[: self.setup.finalists])
        places = replace(self, ended=True).places()
        return FinalPlaces(places, len(staying) < 2 and goes_on(self.lots.keys()))

    def qualifiers(self) -> list[int]:
        """Return those who could be in a finale, in the order of the standings."""
        drawn = {one for tables in self.rounds for table in tables for one in table.entrants}
        able = {*self.seeds, *self.present & drawn}
        return [standing.entrant for standing in self.standings() if standing.entrant in able]

    def _next_round(
        self, main: RoundsFormat, drawn: Set[int], past: PastSeating, chance: Random
    ) -> NewRound:
        players = sorted(drawn - self.byes, key=self.lots.__getitem__)
        if len(players) < 2:
            draw, planned = [[one] for one in players], list[Draw]()
        elif self.by_hand and main.counts_rounds:
            draw, planned = self._draft_again(players, chance), self.planned[1:]
        else:
            draw, planned = self._draw(main, players, past, chance)
        byes = sorted(self.byes & {*self.present, *self.resting})
        return NewRound([*draw, *([one] for one in byes)], planned)

    def _draft_again(self, players: list[int], chance: Random) -> Draw:
        """Return the organiser's own draft, changed only as far as comings and goings demand."""
        from tournaments.formats.mixer import fitted  # which needs NumPy

        draft = [table for table in self.planned[0] if not set(table) <= self.byes]
        if {one for table in draft for one in table} == set(players):
            return draft
        sizes = table_sizes(len(players), self.setup.table_size)
        return self.wishes.pinned(fitted(draft, players, sizes, chance))

    def _draw(
        self, main: RoundsFormat, players: list[int], past: PastSeating, chance: Random
    ) -> NewRound:
        to_seat = RoundToSeat(
            players=players,
            lots=self.lots,
            table_size=self.setup.table_size,
            rounds_left=self.setup.rounds - past.rounds,
            played=self.rounds,
            past=past,
            planned=self.planned,
        )
        draw, *planned = main.draw(to_seat, chance)
        if main.counts_rounds:
            return NewRound(self.wishes.granted(draw, past, chance), planned)
        return NewRound(self.wishes.pinned(draw), planned)  # who meets whom is not open to wishes

    def _next_in_bracket(self) -> Step | None:
        states = self.bracket()
        if knockout.is_over(states):
            return FinalPlaces(self.places())
        ready = [(state, list(state.entrants)) for state in states if state.needs_a_table]
        led = PastSeating.of([*self.rounds, *([t] for t in self.bracket_tables.values())]).led
        share_leads([[table for _, table in ready]], led)
        return NewTables(ready) if ready else None

    def places(self) -> dict[int, int]:
        """Return each entrant's final place, once all has been played.

        Those who go out together share a place, unless earlier rounds can part them.
        """
        exits = knockout.exits(states := self.bracket())
        earlier = {one.entrant: one.place for one in self.standings()} if self.rounds else {}
        keys = {one: (exits.get(one, (0, 0)), earlier.get(one, 0)) for one in self.lots}
        order = sorted(keys.values())
        top = 2 if states and not states[-1].order else 1  # nobody wins a final by staying away
        return {one: max(top, 1 + bisect_left(order, key)) for one, key in keys.items()}
