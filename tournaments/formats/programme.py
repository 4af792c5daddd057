"""A whole event, whatever its format: what is to be played next, and how it ended."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import NamedTuple

from tournaments.formats import brackets, knockout
from tournaments.formats.leads import share_leads
from tournaments.formats.standings import TIE_BREAKS, Standing, scores_of, standings
from tournaments.formats.tables import Draw, PastSeating, Round, Sitting
from tournaments.formats.wishes import Wishes

MIXER, SWISS, ROUND_ROBIN, KNOCKOUT, DOUBLE = "mixer", "swiss", "round_robin", "knockout", "double"
FINAL_TABLE = "table"


@dataclass(frozen=True)
class Setup:
    format: str
    table_size: int
    rounds: int = 0  # of a mixer or a Swiss
    finale: str = ""  # what follows those or a round robin: KNOCKOUT, DOUBLE or FINAL_TABLE
    finalists: int = 0
    through: int = 1  # from each table of a knockout
    third_place: bool = False
    tie_breaks: Sequence[str] = TIE_BREAKS

    @property
    def has_rounds(self) -> bool:
        return self.format in (MIXER, SWISS, ROUND_ROBIN)

    @property
    def counts_rounds(self) -> bool:
        """Whether the organiser says how many there are."""
        return self.format in (MIXER, SWISS)

    def bracket(self, entrants: int) -> list[brackets.Slot]:
        kind = self.finale if self.has_rounds else self.format
        if kind == FINAL_TABLE:
            return brackets.of_tables(entrants, entrants, 1)
        if kind == DOUBLE:
            return brackets.double(entrants)
        if self.table_size == 2:
            return brackets.single(entrants, third_place=self.third_place)
        return brackets.of_tables(entrants, self.table_size, self.through)


class NewRound(NamedTuple):
    draw: Draw
    planned: list[Draw]  # a mixer's rounds after this one


class NewBracket(NamedTuple):
    seeds: list[int]


class NewTables(NamedTuple):
    tables: list[tuple[knockout.SlotState, list[int]]]


class FinalPlaces(NamedTuple):
    places: dict[int, int]
    early: bool = False  # rounds were still to come, but too few were left


Step = NewRound | NewBracket | NewTables | FinalPlaces


@dataclass
class Programme:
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
        """None while there is something to wait for."""
        if self.seeds:
            return self._next_in_bracket()
        if self.is_mid_round:
            return None
        past, staying = PastSeating.of(self.rounds), self.present | self.resting
        if self._goes_on(self.present, past):
            new = self._next_round(past, chance)
            if self.setup.counts_rounds:
                return new._replace(draw=self.wishes.granted(new.draw, past, chance))
            return new._replace(draw=self.wishes.pinned(new.draw))
        if len(self.present) < 2 and self._goes_on(staying, past):
            return None
        best = self.best_of(staying & past.seated.keys())
        if self.setup.finale and len(best) > 1:
            return NewBracket(best[: self.setup.finalists])
        return FinalPlaces(
            self._places([]), len(staying) < 2 and self._goes_on(self.lots.keys(), past)
        )

    def best_of(self, entrants: Set[int]) -> list[int]:
        return [standing.entrant for standing in self.standings() if standing.entrant in entrants]

    def _goes_on(self, players: Set[int], past: PastSeating) -> bool:
        """Whether there is another round for these to play."""
        if self.setup.format == ROUND_ROBIN:
            return any(not past.met[two] for two in combinations(sorted(players), 2))
        return len(players) > 1 and past.rounds < self.setup.rounds

    def _next_round(self, past: PastSeating, chance: Random) -> NewRound:
        # Only now, since they need NumPy, which a web process can mostly do without.
        from tournaments.formats import mixer, pairs, swiss

        setup, left = self.setup, self.setup.rounds - past.rounds
        players = sorted(self.present, key=lambda one: self.lots[one])
        if setup.format == SWISS:
            scores = scores_of(self.rounds)
            own = {player: scores[player] for player in players}
            draws = swiss.plan(own, setup.table_size, left, past, self.planned, chance)
            return NewRound(draws[0], draws[1:])
        if setup.format == ROUND_ROBIN:
            first = (
                {one for table in self.rounds[0] for one in table.entrants}
                if past.rounds
                else players
            )
            return NewRound(
                pairs.next_of_round_robin(
                    players, sorted(first, key=lambda one: self.lots[one]), past
                ),
                [],
            )
        draws = self.planned
        same = len(draws) == left and {one for table in draws[0] for one in table} == self.present
        # Seating by hand can have spoilt the plan, too.
        if not same or past.plus(draws).repeats > past.repeats:
            if setup.table_size == 2 and self.rounds:  # a circle cannot take people in or out
                draw = pairs.by_score(dict.fromkeys(players, 0), past, left, chance)
                share_leads(draws := [draw], past.led)
            else:
                draws = mixer.plan(players, setup.table_size, left, past, draws, chance)
        return NewRound(draws[0], draws[1:])

    def _next_in_bracket(self) -> Step | None:
        states = self.bracket()
        if knockout.is_over(states):
            return FinalPlaces(self._places(states))
        ready = [(state, list(state.entrants)) for state in states if state.needs_a_table]
        led = PastSeating.of([*self.rounds, *([t] for t in self.bracket_tables.values())]).led
        share_leads([[table for _, table in ready]], led)
        return NewTables(ready) if ready else None

    def _places(self, states: Sequence[knockout.SlotState]) -> dict[int, int]:
        """Those who go out together share a place, unless earlier rounds can part them."""
        exits = knockout.exits(states)
        earlier = (
            {standing.entrant: standing.place for standing in self.standings()}
            if self.rounds
            else {}
        )
        keys = {one: (exits.get(one, (0, 0)), earlier.get(one, 0)) for one in self.lots}
        order = sorted(keys.values())
        top = 2 if states and not states[-1].order else 1  # nobody wins a final by staying away
        return {one: max(top, 1 + bisect_left(order, key)) for one, key in keys.items()}
