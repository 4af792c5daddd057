"""Improving a seating by swapping two players at a time: a tabu search.

A meeting costs the square of those before it, so repeats are kept few and also spread. The empty
seat of a small table is held by a ghost, and meeting the ghost costs too, which shares those out.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tournaments.formats.tables import Draw, PastSeating

REPEAT, SMALL_TABLE = 1.0, 0.3
WISH = 1000.0  # in `apart`: keep these two apart at any cost, or if negative, together
MOST_TRIED = 24  # seats, each against all others of its round, in one step
TABU_STEPS = (3, 12)


class SearchResult(NamedTuple):
    """A seating, its cost, and whether nothing in it is left to mend."""

    cost: float
    draws: list[Draw]
    flawless: bool


class Search:
    """Rounds of tables, kept with what each meeting costs so that swaps can be priced."""

    def __init__(
        self, start: Sequence[Draw], past: PastSeating, apart: NDArray[np.float64] | None = None
    ) -> None:
        """Begin from the rounds in `start`.

        `apart` is a further cost for each two at one table, indexed in order of number.
        """
        self.players = sorted(player for table in start[0] for player in table)
        index = {player: number for number, player in enumerate(self.players)}
        self.ghost = ghost = len(index)
        size = max(map(len, start[0]))
        self.seats = np.array(
            [
                [[index[one] for one in table] + [ghost] * (size - len(table)) for table in draw]
                for draw in start
            ]
        )
        self.met = np.zeros((ghost + 1, ghost + 1))
        for (one, other), times in past.met.items():
            if one in index and other in index:
                self.met[index[one], index[other]] = times
        self.met[:ghost, ghost] = [past.small[player] for player in self.players]
        self.met += self.met.T
        self.weight = np.full_like(self.met, REPEAT)
        self.weight[ghost] = self.weight[:, ghost] = SMALL_TABLE
        np.fill_diagonal(self.weight, 0)
        self.apart = np.pad(apart, (0, 1)) if apart is not None else np.zeros_like(self.met)
        self.together = self.apart <= -WISH
        self.weight[self.together] = 0
        self.has_wishes = bool((abs(self.apart) >= WISH).any())
        self.cost = 0.0
        for table in self.seats.reshape(-1, size):
            among = np.ix_(table, table)
            self.cost += self._price(among).sum() / 2
            self.met[among] += 1
        np.fill_diagonal(self.met, 0)
        self.price = self._price(...)

    def run(self, steps: int, chance: Random) -> SearchResult:
        """Swap for so many steps, and return the best seating seen.

        It is counted in steps, not seconds, so that a seed repeats exactly.
        """
        best, frozen_until = (self.cost, self.seats.copy()), np.zeros(self.seats.shape, int)
        generator = np.random.default_rng(chance.getrandbits(64))
        for step in range(steps):
            flawed = self._flawed()
            if not len(flawed) or self.seats.shape[1] == 1:
                break
            tried = (
                flawed if len(flawed) <= MOST_TRIED else generator.permutation(flawed)[:MOST_TRIED]
            )
            at = np.unravel_index(tried, self.seats.shape)
            change = self._changes(*at)
            frozen = (frozen_until[at] > step)[:, None, None] | (frozen_until[at[0]] > step)
            barred = frozen & (self.cost + change >= best[0] - 1e-9)
            choice = (change + 1e6 * barred + 1e-7 * generator.random(change.shape)).argmin()
            row, table, seat = np.unravel_index(choice, change.shape)
            one, other = (at[0][row], at[1][row], at[2][row]), (at[0][row], table, seat)
            self._swap(one, other)
            self.cost += change[row, table, seat]
            frozen_until[one] = frozen_until[other] = step + chance.randint(*TABU_STEPS)
            if self.cost < best[0] - 1e-9:
                best = (self.cost, self.seats.copy())
        flawless = not len(self._flawed())
        cost, seats = (self.cost, self.seats) if flawless else best
        draws = [
            [[self.players[one] for one in table if one != self.ghost] for table in draw]
            for draw in seats.tolist()
        ]
        return SearchResult(cost, draws, flawless)

    def _price(self, pairs: Any, less: int = 0) -> Any:
        """Return the cost of one more meeting, or with `less` at 1, of the latest."""
        return (self.met[pairs] - less) ** 2 * self.weight[pairs] + self.apart[pairs]

    def _flawed(self) -> NDArray[np.intp]:
        """Return the seats of those who meet somebody again, or have too many small tables."""
        seats, ghost = self.seats, self.ghost
        tablemates = seats[..., None], seats[..., None, :]
        allowed = np.where(seats == ghost, self.met[ghost, :ghost].min() + 1, 1)
        wrong = self.met[tablemates] > allowed[..., None, :]
        if self.has_wishes:
            beside = self.together[tablemates]
            parted = beside.sum(-1) < self.together.sum(1)[seats]
            wrong = (wrong & ~beside) | (self.apart[tablemates] >= WISH) | parted[..., None]
        return np.flatnonzero(wrong.any(-1) & (seats != ghost))

    def _changes(self, *at: NDArray[np.intp]) -> NDArray[np.float64]:
        """Return, for each seat of `at`, what swapping with each seat of its round would cost."""
        seats, (rounds, tables, _) = self.seats, at
        tablemates = seats[..., None], seats[..., None, :]
        saved = self._price(tablemates, less=1).sum(-1)
        others, rows = seats[rounds], np.arange(len(rounds))
        with_mover = self.price[seats[at][:, None, None], others]
        at_their_table = self.price[seats[rounds, tables]].sum(1)[rows[:, None, None], others]
        change: NDArray[np.float64] = with_mover.sum(-1, keepdims=True) + at_their_table
        change -= 2 * with_mover + saved[rounds] + saved[at][:, None, None]
        change[rows, tables] = change[others == self.ghost] = np.inf
        return change

    def _swap(self, one: tuple[np.intp, ...], other: tuple[np.intp, ...]) -> None:
        seats = self.seats
        for seat, comer in ((one, seats[other]), (other, seats[one])):
            goer, stayers = seats[seat], np.delete(seats[seat[:2]], seat[2])
            for player, times in ((goer, -1), (comer, 1)):
                self.met[player, stayers] += times
                self.met[stayers, player] += times
                price = self._price((player, stayers))
                self.price[player, stayers] = self.price[stayers, player] = price
            seats[seat] = comer
