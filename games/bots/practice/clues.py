"""What anybody who watched the round can tell about each hand."""

from collections.abc import Sequence
from copy import copy

import numpy as np

from games.bots.practice.cards import WIDTH, Array, Index

UNLIKELY = 0.06  # the hunch about a card that a habit rules out, since nobody keeps to one


def chances(odds: Array) -> Array:
    """Return the chances whose odds have these logarithms."""
    return (1 + np.tanh(odds / 2)) / 2


class Clues:
    """What is known and guessed for each table, holder and card. The last holder is the stock.

    `capacity` is certain: how many of the holder's cards could be this one. To show that a suit is
    missing is to speak for every card held at the time, so the cards that could be it are always
    the newest.

    The rest is a guess. Each game names up to two habits that players may have. `hunch` is how
    likely a card still is if its holder has the habit, where 1 is no opinion, and `habit` is the
    logarithm of the odds that they have it.
    """

    def __init__(self, tables: int, players: int, hand_size: int, habits: Sequence[float]) -> None:
        self.capacity = np.full((tables, players + 1, WIDTH), hand_size, np.float32)
        self.hunch = np.ones((tables, players + 1, len(habits), WIDTH), np.float32)
        self.habit = np.full(self.hunch.shape[:-1], habits, np.float32)

    def trust(self, table: Index, seat: Index) -> Array:
        """Return the chance of each habit."""
        return chances(self.habit[table, seat])

    def leaning(self, table: Index, seat: Index) -> Array:
        """Return how likely each card is under all the hunches, each as far as it is trusted."""
        doubts = self.trust(table, seat)[..., None] * (1 - self.hunch[table, seat])
        return (1 - doubts).prod(axis=-2)

    def drew(self, table: Index, seat: Index, cards: Index) -> None:
        """Note that a seat drew so many unknown cards."""
        capacity, hunch = self.capacity[table, seat] + cards, self.hunch[table, seat]
        self.capacity[table, seat] = capacity
        new_share = (cards / np.maximum(capacity, 1))[..., None, :]
        self.hunch[table, seat] = hunch + (1 - hunch) * new_share

    def played(self, table: Index, seat: Index, card: Index) -> None:
        """Note that a seat played a card."""
        # Taken for the oldest card that it could have been, which rules out no possible hand.
        capacity = self.capacity[table, seat]
        self.capacity[table, seat] = capacity - (capacity >= self.capacity[table, seat, card, None])

    def lacks(self, table: Index, seat: Index, cards: Array) -> None:
        """Note that a seat certainly holds none of these cards."""
        self.capacity[table, seat] *= 1 - cards

    def doubt(self, table: Index, seat: Index, at_most: Array) -> None:
        """Lower the hunches about a seat's cards to `at_most`."""
        self.hunch[table, seat] = np.minimum(self.hunch[table, seat], at_most)

    def chose(self, table: Index, seat: Index, card: Index, typical: Array) -> None:
        """Update the odds of a seat's habits for a card that it chose.

        `typical` is how much likelier each habit makes this card, were no card in doubt.
        """
        self.habit[table, seat] += np.log(typical * self.hunch[table, seat, :, card])

    def refilled(self, table: int, stock: Array, in_hands: Array) -> None:
        """Note that the discards became a new stock, so that no hand holds them."""
        self.capacity[table, :-1] *= in_hands > 0
        self.capacity[table, -1] = stock > 0

    def at(self, tables: Array) -> "Clues":
        """Return a copy of the clues at these tables, which may repeat."""
        chosen = copy(self)
        vars(chosen).update({name: clue[tables] for name, clue in vars(self).items()})
        return chosen
