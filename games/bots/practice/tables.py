"""Many tables with the same rules, each a row of the same arrays."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import copy
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from games.bots.practice.cards import NO_CARD, WIDTH, Array, counted, numbered, row
from games.bots.practice.clues import Clues
from games.engine import Rules, View
from games.engine.rulebook import GAMES


class Options(NamedTuple):
    """The moves open at some tables, in one list."""

    tables: Array
    owner: Array  # for each move, its place in `tables`
    moves: Array

    @classmethod
    def of(cls, view: View[Any]) -> "Options":
        """Return a view's legal moves, as the options of one table."""
        moves = np.array([numbered(move) for move in view.legal])
        return cls(np.zeros(1, int), np.zeros_like(moves), moves)

    @property
    def starts(self) -> Array:
        """Where in the list each table's moves begin."""
        return np.searchsorted(self.owner, np.arange(len(self.tables)))

    def only(self, kept: Array) -> "Options":
        """Return the options of the tables that the mask `kept` marks."""
        mine = kept[self.owner]
        return Options(self.tables[kept], (kept.cumsum() - 1)[self.owner[mine]], self.moves[mine])

    def best(self, marks: Array) -> Array:
        """Return, for each table, where its first move with the highest mark is in the list."""
        top = np.flatnonzero(marks == np.maximum.reduceat(marks, self.starts)[self.owner])
        return top[np.searchsorted(self.owner[top], np.arange(len(self.tables)))]


@cache
def _pack(rules: Rules) -> tuple[Array, Array]:
    game = GAMES[rules.game]
    return counted(game.pack(rules)), row(game.points.__getitem__)


class Tables(ABC):
    """Many rounds of one game, played side by side. Each game has a subclass."""

    habits: ClassVar[tuple[float, ...]]  # as `Clues` has them before a card is played

    def __init__(self, rules: Rules, size: int) -> None:
        self.rules, players = rules, rules.players
        self.pack, self.points = _pack(rules)
        self.hands = np.zeros((size, players, WIDTH), np.float32)
        self.stock = np.full((size, int(self.pack.sum())), NO_CARD)  # from the bottom up
        self.counts = np.zeros((size, players + 1), int)  # each hand's cards, then the stock's
        self.gone = np.zeros((size, WIDTH), np.float32)  # played for all to see
        self.turn = np.zeros(size, int)
        self.totals = np.zeros((size, players), np.float32)
        self.winners = np.zeros((size, players), bool)
        self.left_off = np.zeros(size, bool)  # not to be played any further
        self.clues = Clues(size, players, rules.hand_size, self.habits)

    @classmethod
    def dealt(cls, rules: Rules, size: int, chance: np.random.Generator) -> Self:
        """Return `size` freshly dealt tables."""
        tables = cls(rules, size)
        cards = np.repeat(np.arange(WIDTH), tables.pack.astype(int))
        tables.counts[:, :-1] = rules.hand_size
        tables.counts[:, -1] = len(cards) - rules.players * rules.hand_size
        tables.share_out(chance.permuted(np.tile(cards, (size, 1)), axis=1), tables.counts[0])
        tables.begin()
        return tables

    @classmethod
    def seen(cls, view: View[Any]) -> Self:
        """Return one table, with the stock and the hands that the view hides left empty."""
        tables = cls(view.rules, 1)
        tables.counts[0], tables.totals[0] = (*view.counts, view.stock), view.totals
        tables.turn[0] = view.turn
        for seat, hand in enumerate(view.hands) if view.hands else [(view.seat, view.hand)]:
            tables.hands[0, seat] = counted(hand)
        tables.recall(view)
        return tables

    def at(self, tables: Array) -> Self:
        """Return a copy of these tables, which may repeat."""
        chosen = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray) and name not in ("pack", "points"):
                setattr(chosen, name, value[tables])
        chosen.clues = self.clues.at(tables)
        return chosen

    def share_out(self, cards: Array, counts: Array) -> None:
        """Add each table's row of cards to its hands in turn, and make the rest its stock."""
        seats = np.repeat(np.arange(self.rules.players), counts[:-1])
        np.add.at(self.hands, (np.arange(len(cards))[:, None], seats, cards[:, : len(seats)]), 1)
        self.stock[:, : counts[-1]] = cards[:, len(seats) :]

    def play_out(self, choose: Callable[[Options], Array], chance: np.random.Generator) -> None:
        """Play every round to its end.

        `choose` picks from the list wherever there is a choice.
        """
        while len(playing := np.flatnonzero(~self.winners.any(axis=1) & ~self.left_off)):
            options = self.options(playing)
            moves = options.moves[options.starts]
            if (free := np.bincount(options.owner) > 1).any():
                choices = options.only(free)
                moves[free] = choices.moves[choose(choices)]
            self.play(playing, moves, chance)

    def _give_up(self, tables: Array, seats: Array, cards: Array) -> None:
        self.hands[tables, seats, cards] -= 1
        self.counts[tables, seats] -= 1
        self.gone[tables, cards] += 1

    @abstractmethod
    def begin(self) -> None:
        """Set out the centre of freshly dealt tables."""

    @abstractmethod
    def recall(self, view: View[Any]) -> None:
        """Set out the one table's centre, and gather its clues from the round so far."""

    @abstractmethod
    def options(self, tables: Array) -> Options:
        """Return the moves open to the player whose turn it is at each of these tables."""

    @abstractmethod
    def play(self, tables: Array, moves: Array, chance: np.random.Generator) -> None:
        """Make one move at each of these tables."""
