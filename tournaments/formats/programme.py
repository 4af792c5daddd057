"""A whole event, whatever its format: what is to be played next, and how it ended."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import NamedTuple

from tournaments.formats import brackets, knockout
from tournaments.formats.base import BracketFormat, Format, RoundsFormat, RoundToSeat
from tournaments.formats.catalogue import FINALES, FORMATS
from tournaments.formats.leads import share_leads
from tournaments.formats.standings import TIE_BREAKS, Standing, standings
from tournaments.formats.tables import Draw, PastSeating, Round, Sitting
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
    tie_breaks: Sequence[str] = TIE_BREAKS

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

    def bracket(self, entrants: int) -> list[brackets.Slot]:
        """Return the slots of the bracket for so many seeds."""
        assert self.bracket_format
        return self.bracket_format.slots(
            entrants, table_size=self.table_size, through=self.through, third_place=self.third_place
        )


class NewRound(NamedTuple):
    """The step of seating one more round."""

    draw: Draw
    planned: list[Draw]  # a mixer's rounds after this one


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


Step = NewRound | NewBracket | NewTables | FinalPlaces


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

    @property
    def is_mid_round(self) -> bool:
        """Whether a table of the latest round still has no result."""
        return bool(self.rounds) and not all(table.places for table in self.rounds[-1])

    def standings(self) -> list[Standing]:
        return standings(self.rounds, self.lots, self.setup.tie_breaks)

    def bracket(self) -> list[knockout.SlotState]:
        slots = self.setup.bracket(len(self.seeds)) if self.seeds else []
        return knockout.progress(slots, self.seeds, self.bracket_tables)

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
        if goes_on(self.present):
            return self._next_round(main, past, chance)
        if len(self.present) < 2 and goes_on(staying):
            return None
        best = self.best_of(staying & past.seated.keys())
        if self.setup.finale and len(best) > 1:
            return NewBracket(best[: self.setup.finalists])
        return FinalPlaces(self._places([]), len(staying) < 2 and goes_on(self.lots.keys()))

    def best_of(self, entrants: Set[int]) -> list[int]:
        """Return these entrants in the order of the standings."""
        return [standing.entrant for standing in self.standings() if standing.entrant in entrants]

    def _next_round(self, main: RoundsFormat, past: PastSeating, chance: Random) -> NewRound:
        to_seat = RoundToSeat(
            players=sorted(self.present, key=lambda one: self.lots[one]),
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
            return FinalPlaces(self._places(states))
        ready = [(state, list(state.entrants)) for state in states if state.needs_a_table]
        led = PastSeating.of([*self.rounds, *([t] for t in self.bracket_tables.values())]).led
        share_leads([[table for _, table in ready]], led)
        return NewTables(ready) if ready else None

    def _places(self, states: Sequence[knockout.SlotState]) -> dict[int, int]:
        """Return each entrant's final place.

        Those who go out together share a place, unless earlier rounds can part them.
        """
        exits = knockout.exits(states)
        earlier = {one.entrant: one.place for one in self.standings()} if self.rounds else {}
        keys = {one: (exits.get(one, (0, 0)), earlier.get(one, 0)) for one in self.lots}
        order = sorted(keys.values())
        top = 2 if states and not states[-1].order else 1  # nobody wins a final by staying away
        return {one: max(top, 1 + bisect_left(order, key)) for one, key in keys.items()}
