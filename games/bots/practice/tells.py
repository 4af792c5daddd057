"""Classic tables that keep, for each seat and card, what the seat's choices said about it.

Whoever lets a nine take the trick probably has no ten. Only the facts are kept here, and a network
has learnt what each is worth.
"""

import numpy as np

from games.bots.practice.cards import (
    HEIGHTS,
    HIGHER,
    NO_CARD,
    ONE,
    SAME_RANK,
    WIDTH,
    Array,
    Index,
)
from games.bots.practice.tricks import TrickTables
from games.engine import Rules

ABOVE, BELOW = HIGHER.T, HIGHER  # for each card, the others of its suit
SAME_SUIT = ABOVE + BELOW + ONE


def _tells() -> Array:
    """Return how each card stands to a choice, by the trick's best card so far and the choice."""
    # The axes are the best card, the chosen one, and the one that is told of.
    above, below, rank, suit = (kin[None] for kin in (ABOVE, BELOW, SAME_RANK, SAME_SUIT))
    wins, loses, fits = (kin[:, None] for kin in (ABOVE, BELOW, SAME_RANK))
    height, gap = HEIGHTS[:, None] / 12, np.maximum(abs(HEIGHTS[:, None] - HEIGHTS), 1)
    led, took, ducked = ONE[NO_CARD, :, None], ABOVE, BELOW
    switched = (1 - led) * (1 - SAME_SUIT)
    leads = [above, below, 1 - suit]
    by_choice = [
        (led, [*leads, *(kin * height for kin in leads), above / gap, below / gap, rank]),
        (took, [above, wins * below, loses, fits, rank]),
        (ducked, [wins, loses * above, below, fits, rank]),
        (switched, [wins, loses, rank, above, below]),
    ]
    tells = [choice[..., None] * kin for choice, kins in by_choice for kin in kins]
    return np.stack(np.broadcast_arrays(*tells), axis=-1, dtype=np.float32)


TELLS = _tells()


class WatchedTables(TrickTables):
    """Many tables of Classic, with a tally of what each seat's choices told of each card."""

    def __init__(self, rules: Rules, size: int) -> None:
        super().__init__(rules, size)
        kinds = TELLS.shape[-1]
        self.tells = np.zeros((size, rules.players, WIDTH, kinds), np.float32)
        # What had been told of the cards that a seat then turned out to hold: its way of playing.
        self.shown = np.zeros((size, rules.players, kinds), np.float32)

    def _note_choice(self, table: Index, seat: Index, best: Index, card: Index) -> None:
        super()._note_choice(table, seat, best, card)
        self.tells[table, seat] += TELLS[best, card]
        self.shown[table, seat] += self.tells[table, seat, card]

    def _note_draws(self, table: Index, seat: Index, kept: Index, lead: Index) -> None:
        # Earlier choices say nothing of the new cards.
        old = self.clues.capacity[table, seat]
        self.tells[table, seat] *= (old / np.maximum(old + kept, 1))[..., None]
        super()._note_draws(table, seat, kept, lead)
