"""Classic, in arrays. A run of draws and the play that ends it are one move."""

from typing import Any

import numpy as np

from games.bots.practice.cards import (
    HEIGHTS,
    HIGHER,
    MATCHES,
    NO_CARD,
    NUMBER,
    ONE,
    SUIT,
    Array,
    Index,
)
from games.bots.practice.clues import UNLIKELY
from games.bots.practice.tables import Options, Tables
from games.engine import DRAW, PASS, Rules, View

FOLLOWS = np.vstack([MATCHES[:-1], 1 - ONE[NO_CARD]])  # anything may be led


def _habits() -> tuple[Array, Array]:
    """Return the hunches, and how typical a choice is, by the best card so far and the choice.

    One habit is to take a trick when able, and the other is to play a suit from the top down.
    """
    takes = HIGHER.T
    ducked = (1 - takes)[:, :, None] * takes[:, None]
    ruled_out = np.stack([ducked, np.broadcast_to(takes, ducked.shape)], axis=2)
    eager = 1 + 1.5 * takes
    liking = np.stack([eager, eager * (HEIGHTS + 2)], axis=2)
    usual = (liking * FOLLOWS[:, :, None]).sum(axis=1) / FOLLOWS.sum(axis=1)[:, None]
    return 1 - (1 - UNLIKELY) * ruled_out, liking / usual[:, None]


HUNCHES, TYPICAL = _habits()


class TrickTables(Tables):
    """Many tables of Classic Go Boom."""

    habits = (1.0, -0.5)

    def __init__(self, rules: Rules, size: int) -> None:
        super().__init__(rules, size)
        self.lead, self.best = np.full(size, NO_CARD), np.full(size, NO_CARD)
        self.taker = np.zeros(size, int)  # who played the best card
        self.played = np.zeros(size, int)  # how many have had their turn in this trick

    @property
    def beats(self) -> Array:
        """For each card, those that take a trick from it."""
        return HIGHER.T + ONE if self.rules.ties == "last" else HIGHER.T

    def begin(self) -> None:
        pass

    def recall(self, view: View[Any]) -> None:
        lead = best = NO_CARD
        taker = played = 0
        beats, drawn = self.beats, 0
        for seat, move, *_ in view.history:
            if move == DRAW:
                drawn += 1
                continue
            card = NUMBER.get(move, NO_CARD)
            if drawn or move == PASS:
                self._note_draws(0, seat, drawn - (move != PASS), lead)
            else:
                self._note_choice(0, seat, best if played else NO_CARD, card)
            self.gone[0, card] += move != PASS
            if not played:
                lead = card
            if not played or beats[best, card]:
                best, taker = card, seat
            drawn, played = 0, (played + 1) % view.rules.players
        if played:
            self.lead[0], self.best[0], self.taker[0], self.played[0] = lead, best, taker, played

    def options(self, tables: Array) -> Options:
        fits = self.hands[tables, self.turn[tables]] * FOLLOWS[self.lead[tables]] > 0
        fits[:, NO_CARD] = ~fits.any(axis=1)
        owner, cards = fits.nonzero()
        return Options(tables, owner, 4 * cards + SUIT[cards])

    def play(self, tables: Array, moves: Array, chance: np.random.Generator) -> None:
        seats, cards = self.turn[tables], moves // 4
        stuck = cards == NO_CARD
        if stuck.any():
            cards[stuck] = self._draw(tables[stuck], seats[stuck])
        free = tables[~stuck]
        self._note_choice(free, seats[~stuck], self.best[free], cards[~stuck])
        laid = cards != NO_CARD
        self._give_up(tables[laid], seats[laid], cards[laid])

        leads = self.played[tables] == 0
        takes = leads | (self.beats[self.best[tables], cards] > 0)
        self.lead[tables[leads]] = cards[leads]
        self.best[tables[takes]], self.taker[tables[takes]] = cards[takes], seats[takes]

        self.played[tables] = (self.played[tables] + 1) % self.rules.players
        self.turn[tables] = (seats + 1) % self.rules.players
        complete = tables[self.played[tables] == 0]
        self.turn[complete] = self.taker[complete]
        self.lead[complete] = self.best[complete] = NO_CARD
        may_end = tables if self.rules.ending == "at_once" else complete
        self.winners[may_end] = self.counts[may_end, :-1] == 0

    def _note_choice(self, table: Index, seat: Index, best: Index, card: Index) -> None:
        self.clues.chose(table, seat, card, TYPICAL[best, card])
        self.clues.doubt(table, seat, HUNCHES[best, card])
        self.clues.played(table, seat, card)

    def _note_draws(self, table: Index, seat: Index, kept: Index, lead: Index) -> None:
        """Note that a seat drew `kept` cards that did not fit, and had none that did.

        The card that fitted came and went, so it says nothing about the hand.
        """
        self.clues.drew(table, seat, kept)
        self.clues.lacks(table, seat, MATCHES[lead])

    def _draw(self, tables: Array, seats: Array) -> Array:
        """Draw until a card fits or the stock is empty, and return the card that fits."""
        stock, places = self.stock[tables], np.arange(self.stock.shape[1])
        there = places < self.counts[tables, -1:]
        fits = there & (MATCHES[self.lead[tables, None], stock] > 0)
        last = (fits * places).max(axis=1)
        which, place = (there & (places >= last[:, None])).nonzero()
        np.add.at(self.hands, (tables[which], seats[which], stock[which, place]), np.float32(1))
        drawn = self.counts[tables, -1] - last
        self.counts[tables, seats] += drawn
        self.counts[tables, -1] = last
        found = fits.any(axis=1)
        self._note_draws(tables, seats, (drawn - found)[:, None], self.lead[tables])
        return np.where(found, stock[np.arange(len(tables)), last], NO_CARD)
