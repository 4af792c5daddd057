"""Duel and Crazy Eights, in arrays."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np

from games.bots.practice.cards import (
    HEIGHTS,
    IN_SUIT,
    NO_CARD,
    NUMBER,
    ONE,
    SAME_RANK,
    SUIT,
    WIDTH,
    Array,
    Index,
    numbered,
    row,
)
from games.bots.practice.clues import UNLIKELY
from games.bots.practice.tables import Options, Tables
from games.engine import DRAW, PASS, Rules, View, duel, eights
from games.engine.cards import JOKER

NO_MOVE = 4 * NO_CARD


def _asked_by(always: Array) -> Array:
    """Return, for each move, the cards that may be played on it."""
    asked = np.minimum(SAME_RANK[:, None] + IN_SUIT.T + always, 1).reshape(-1, WIDTH)
    asked[NO_MOVE] = 1 - ONE[NO_CARD]
    return asked


class PileTables(Tables):
    """Many tables of a game with one discard pile."""

    habits = (2.5,)  # to play a card whenever one fits
    wild: ClassVar[Array]
    asks: ClassVar[Array]

    def __init__(self, rules: Rules, size: int) -> None:
        super().__init__(rules, size)
        self.top = np.full(size, NO_MOVE)  # the last discard, with the suit that it asks for
        self.has_drawn = np.zeros(size, bool)
        self.moves = np.zeros(size, int)
        self.passes = np.zeros(size, int)  # in a row

    def recall(self, view: View[Any]) -> None:
        drawn = False
        for seat, move, *_ in view.history:
            if move == DRAW:
                self._recall_draw(seat)
                self._note_draw(0, seat)
            elif move == PASS:
                self._note_pass(0, seat, drawn)
            else:
                self.gone[0, NUMBER[move[:2]]] += 1
                self.clues.played(0, seat, NUMBER[move[:2]])
                self.top[0] = numbered(move)
            drawn = move == DRAW
            self.passes[0] = (self.passes[0] + 1) * (move == PASS)
        self.has_drawn[0], self.moves[0] = drawn, len(view.history)

    def options(self, tables: Array) -> Options:
        fits = self.hands[tables, self.turn[tables]] * self.asks[self.top[tables]] > 0
        fits[:, NO_CARD] = self._may_hold_back(tables) | ~fits.any(axis=1)
        suits = (IN_SUIT + self.wild[:, None] > 0) | (ONE[NO_CARD, :, None] * [1, 0, 0, 0] > 0)
        owner, cards = fits.nonzero()
        which, named = suits[cards].nonzero()
        return Options(tables, owner[which], 4 * cards[which] + named)

    def play(self, tables: Array, moves: Array, chance: np.random.Generator) -> None:
        seats, lays = self.turn[tables], moves != NO_MOVE
        draws = ~lays & self._would_draw(tables)
        passes = ~lays & ~draws
        self._draw(tables[draws], seats[draws], chance)
        self._note_pass(tables[passes], seats[passes], self.has_drawn[tables[passes], None])
        self._give_up(tables[lays], seats[lays], moves[lays] // 4)
        self.clues.played(tables[lays], seats[lays], moves[lays] // 4)
        self.top[tables[lays]] = moves[lays]
        self.has_drawn[tables] = draws
        self.moves[tables] += 1
        self.passes[tables] = (self.passes[tables] + 1) * passes
        self.turn[tables] = (seats + ~draws) % self.rules.players
        self.winners[tables] = self.counts[tables, :-1] == 0
        stopped, left = self._stopped(tables)
        self.winners[stopped] = left == left.min(axis=1, keepdims=True)

    def _draw(self, tables: Array, seats: Array, chance: np.random.Generator) -> None:
        self._note_draw(tables, seats)
        self.counts[tables, -1] -= 1
        self.counts[tables, seats] += 1
        self.hands[tables, seats, self.stock[tables, self.counts[tables, -1]]] += 1

    def _recall_draw(self, seat: int) -> None:
        pass

    def _note_pass(self, table: Index, seat: Index, drawn: Array | bool) -> None:
        self._note_holding_back(table, seat)
        self.clues.lacks(table, seat, self.asks[self.top[table]] * np.logical_not(drawn))

    def _note_holding_back(self, table: Index, seat: Index) -> None:
        self.clues.doubt(table, seat, 1 - (1 - UNLIKELY) * self.asks[self.top[table], None])

    @abstractmethod
    def _note_draw(self, table: Index, seat: Index) -> None: ...

    @abstractmethod
    def _may_hold_back(self, tables: Array) -> Array:
        """Return where a card that fits need not be played."""

    @abstractmethod
    def _would_draw(self, tables: Array) -> Array:
        """Return where to play no card is to draw, and not to pass."""

    @abstractmethod
    def _stopped(self, tables: Array) -> tuple[Array, Array]:
        """Return where the round ends with nobody out, and the figures whose lowest wins it."""


class DuelTables(PileTables):
    """Many tables of Go Boom Duel."""

    wild = row(duel.WILD.__contains__)
    asks = _asked_by(ONE[NUMBER[JOKER]])

    def begin(self) -> None:
        self.turn = np.where(self.hands > 0, HEIGHTS, np.inf).min(axis=2).argmin(axis=1)

    def recall(self, view: View[Any]) -> None:
        self.counts[0, -1] = self.pack.sum() - 2 * view.rules.hand_size
        super().recall(view)

    def _recall_draw(self, seat: int) -> None:
        if not self.counts[0, -1]:
            self._refill(0)
        self.counts[0, -1] -= 1

    def _draw(self, tables: Array, seats: Array, chance: np.random.Generator) -> None:
        for table in tables[self.counts[tables, -1] == 0]:
            cards = chance.permutation(np.repeat(np.arange(WIDTH), self._refill(table).astype(int)))
            self.stock[table, : len(cards)] = cards
        super()._draw(tables, seats, chance)

    def _refill(self, table: int) -> Array:
        under = self.gone[table] - ONE[self.top[table] // 4]
        self.clues.refilled(table, under, self.pack - self.gone[table])
        self.gone[table] -= under
        self.counts[table, -1] = under.sum()
        return under

    def _note_draw(self, table: Index, seat: Index) -> None:
        self.clues.lacks(table, seat, self.asks[self.top[table]])
        self.clues.drew(table, seat, 1)

    def _may_hold_back(self, tables: Array) -> Array:
        return self.has_drawn[tables]

    def _would_draw(self, tables: Array) -> Array:
        to_draw = self.counts[tables, -1] + self.gone[tables].sum(axis=1) - 1
        return ~self.has_drawn[tables] & (to_draw > 0)

    def _stopped(self, tables: Array) -> tuple[Array, Array]:
        stopped = tables[self.moves[tables] == duel.MOST_MOVES]
        return stopped, self.counts[stopped, :-1]


class EightsTables(PileTables):
    """Many tables of Crazy Eights."""

    wild = row(eights.EIGHTS.__contains__)
    asks = _asked_by(wild)

    def begin(self) -> None:
        tables, top = np.arange(len(self.stock)), self.counts[0, -1] - 1
        while (buried := self.wild[self.stock[:, top]] > 0).any():
            self.stock[buried, : top + 1] = np.roll(self.stock[buried, : top + 1], 1, axis=1)
        self.counts[:, -1] = top
        self._turn_up(tables, self.stock[:, top])

    def recall(self, view: View[Any]) -> None:
        self._turn_up(0, NUMBER[(*view.centre.under, view.centre.top)[0]])
        super().recall(view)

    def _turn_up(self, table: Index, card: Index) -> None:
        self.gone[table, card] += 1
        self.top[table] = 4 * card + SUIT[card]

    def _note_draw(self, table: Index, seat: Index) -> None:
        self._note_holding_back(table, seat)
        self.clues.drew(table, seat, 1)

    def _would_draw(self, tables: Array) -> Array:
        return self.counts[tables, -1] > 0

    _may_hold_back = _would_draw

    def _stopped(self, tables: Array) -> tuple[Array, Array]:
        stopped = tables[self.passes[tables] == self.rules.players]
        return stopped, self.hands[stopped] @ self.points
