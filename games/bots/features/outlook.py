"""What the player to move knows and can guess, in any game."""

from collections.abc import Sequence

import numpy as np

from games.bots import stakes
from games.bots.practice import Options, Tables
from games.bots.practice.cards import Array

TINY = np.float32(1e-6)


class Outlook:
    """The hand of the player to move, and their estimate of every other, at many tables.

    Each array has a row for each table. Rivals are counted from the player's left.
    """

    def __init__(self, tables: Tables, at: Array, to_come: Array | int = 0) -> None:
        """Work out the outlook at the tables numbered in `at`.

        `to_come` marks the rivals who have still to play to the trick.
        """
        self.tables, self.at, players = tables, at, tables.rules.players
        self.each, self.seat, self.to_come = np.arange(len(at)), tables.turn[at], to_come
        self.seats = (self.seat[:, None] + np.arange(players + 1)) % players
        self.seats[:, -1] = players  # the stock
        counts = tables.counts[at[:, None], self.seats].astype(np.float32)
        self.count, self.counts, self.stock = counts[:, 0], counts[:, 1:-1], counts[:, -1]
        self.pace = self.counts - to_come  # what each will hold after it, if nobody draws
        self.nearest = self.pace.argmin(axis=1)  # to going out
        self.danger = np.exp((self.pace.min(axis=1, keepdims=True) - self.pace) / 2)
        self.danger /= self.danger.sum(axis=1, keepdims=True)  # each rival's share of it
        self.hand = tables.hands[at, self.seat]
        self.unseen = tables.pack - tables.gone[at] - self.hand
        self.expect(self._seen() if tables.rules.open_hands else self._guessed())

    def expect(self, holdings: Array) -> None:
        """Take `holdings` as how many of each card each rival, and the stock, probably has."""
        self.held, self.in_stock = holdings[:, :-1], holdings[:, -1]
        each_copy = self.held / np.maximum(self.unseen, 1)[:, None]
        self.log_none = np.log(np.maximum(1 - each_copy, 1e-3)) * self.unseen[:, None]

    def _seen(self) -> Array:
        held = self.tables.hands[self.at[:, None], self.seats[:, 1:-1]]
        return np.concatenate([held, (self.unseen - held.sum(axis=1))[:, None]], axis=1)

    def _guessed(self) -> Array:
        holders, clues = (self.at[:, None], self.seats[:, 1:]), self.tables.clues
        return self.balanced(clues.capacity[holders] * clues.leaning(*holders))

    def balanced(self, weights: Array) -> Array:
        """Return weights by holder and card, scaled to each holder's count and each card's."""
        counts, by_card = np.column_stack([self.counts, self.stock]), self.unseen
        for _ in range(3):
            by_holder = counts / (np.einsum("thc,tc->th", weights, by_card) + TINY)
            by_card = self.unseen / (np.einsum("thc,th->tc", weights, by_holder) + TINY)
        return weights * by_holder[:, :, None] * by_card[:, None]

    def standing(self) -> list[Array | float]:
        """Return the features for the sizes of the hands and the state of the match."""
        rules, near = self.tables.rules, self.counts[self.each, self.nearest]
        sizes: list[Array | float] = []
        for count in (self.count, near):
            sizes += [
                np.minimum(count, 24) / 8,
                2 / (count + 1),
                count <= 1,
                count == 2,
                count == 3,
            ]
        sizes += [2 / (self.counts[:, side] + 1) for side in (0, -1)]
        sizes += [(2 / (self.counts + 1)).mean(axis=1), np.clip(self.count - near, -6, 6) / 3]
        sizes += [self.danger.max(axis=1), (self.counts < self.count[:, None]).mean(axis=1)]
        sizes += [np.minimum(self.stock, 40) / 20, 2 / (self.stock + 2)]
        sizes += [4 / rules.players - 1, rules.open_hands]
        if not stakes.counts_points(rules):
            return sizes + [0.0] * 9
        needs = stakes.needed(rules, self.tables.totals[self.at[:, None], self.seats[:, :-1]])
        points = self.held @ self.tables.points
        return [
            *sizes,
            rules.scoring == "points",
            rules.scoring == "penalty",
            stakes.match_chances(rules, needs)[:, 0],
            np.minimum(needs[:, 0] / 80, 2),
            needs[:, 1:].min(axis=1) / 80,
            np.minimum(needs[self.each, self.nearest + 1] / 80, 2),
            np.minimum(self.hand @ self.tables.points / 60, 3),
            np.minimum(points.sum(axis=1) / 100, 3),
            np.minimum(points[self.each, self.nearest] / 60, 3),
        ]


def none_of(log_none: Array, expected: Array, count: Array) -> Array:
    """Return the chance that a hand has none of some cards.

    Taking the cards as independent is right for a known hand, and taking the places in the hand as
    independent is right for a last card. Each overstates it otherwise.
    """
    by_place = count * np.log(np.maximum(1 - expected / np.maximum(count, 1), 1e-3))
    return np.exp(np.minimum(log_none, by_place))


def side_by_side(
    options: Options,
    of_move: Sequence[Array],
    of_suits: Sequence[Array],
    of_table: Sequence[Array | float],
) -> Array:
    """Join the features of each move, of its table's suits and of its table into one row.

    Suits are listed with the move's own first, then by the first of their figures.
    """
    owner, suit = options.owner, options.moves % 4
    suits = np.stack(of_suits, axis=2, dtype=np.float32)
    order = np.argsort((np.eye(4)[suit] * -100) - of_suits[0][owner], axis=1, kind="stable")
    table = np.empty((len(of_table), len(options.tables)), np.float32)
    for column, values in enumerate(of_table):
        table[column] = values
    by_suit = suits[owner[:, None], order].reshape(len(owner), -1)
    return np.hstack([np.array(of_move, np.float32).T, by_suit, table.T[owner]])
