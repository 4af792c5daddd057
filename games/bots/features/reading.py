"""Reading the rivals' hands from their choices: how likely each is to hold each card."""

from typing import Any

import numpy as np

from games.bots import stakes
from games.bots.features.outlook import TINY, Outlook
from games.bots.features.tricks import outlook, times
from games.bots.network import Network, network_for
from games.bots.practice.cards import HEIGHTS, NO_CARD, SAME_RANK, Array
from games.bots.practice.clues import chances
from games.bots.practice.tells import ABOVE, BELOW, SAME_SUIT, WatchedTables
from games.engine import View


class Reading:
    """Every card that a rival may hold, described for the reader's network."""

    def __init__(self, tables: WatchedTables, see: Outlook) -> None:
        self.see, clues = see, tables.clues
        holders = see.at[:, None], see.seats[:, 1:]
        # From draws and passes alone, since the hunches about habits are what a reader replaces.
        self.plain = see.balanced(clues.capacity[holders])
        held = self.plain[:, :-1]
        table, rival, card = held.nonzero()
        at, seat = see.at[table], see.seats[table, rival + 1]
        # The same cards, as they are found in the outlook and in the tables.
        self.places, self.cards = (table, rival, card), (at, seat, card)
        self.copies = see.unseen[table, card]
        chance = np.clip(held[self.places] / self.copies, 1e-3, 1 - 1e-3)
        self.odds = np.log(chance / (1 - chance))

        room = clues.capacity[see.at[:, None], see.seats[:, :-1]]
        room /= np.maximum(room[..., NO_CARD:], 1)  # the share of each hand that may be the card
        of_card: list[Array] = [
            see.unseen @ BELOW / 5,
            see.unseen @ ABOVE / 5,
            see.unseen @ SAME_RANK / 2,
        ]
        of_card += [see.hand @ kin / 2 for kin in (ABOVE, BELOW, SAME_RANK)]
        of_card += [room[:, 0], room.min(axis=1), np.broadcast_to(HEIGHTS / 12, see.hand.shape)]
        of_holding: list[Array] = [room[:, 1:], times(held, SAME_SUIT) / 3]
        rivals = see.at[:, None], see.seats[:, 1:-1]
        of_rival = np.dstack(
            [
                tables.shown[rivals],
                clues.trust(*rivals),
                2 / (see.counts + 1),
                np.clip(see.counts - see.count[:, None], -4, 4) / 2,
                np.full_like(see.counts, stakes.counts_points(tables.rules)),
            ]
        )
        self.features = np.column_stack(
            [
                tables.tells[self.cards],
                of_rival[table, rival],
                np.dstack(of_card)[table, card],
                np.stack(of_holding, axis=-1)[self.places],
                clues.hunch[at, seat, :, card],
                self.odds / 3,
                chance,
            ]
        )

    def holdings(self, reader: Network) -> Array:
        """Return how many of each card each rival, and the stock, probably has."""
        weights = self.plain.copy()
        weights[self.places] = self.copies * chances(self.odds + reader(self.features)[:, 0])
        left = np.maximum(self.see.unseen - weights[:, :-1].sum(axis=1), 0.01)
        weights[:, -1] = left * (self.plain[:, -1] > 0)
        return self.see.balanced(weights)


def read_outlook(tables: WatchedTables, at: Array) -> Outlook:
    """Return the outlook at these tables, with the hidden hands as the shipped reader sees them."""
    see = outlook(tables, at)
    if not tables.rules.open_hands:
        see.expect(Reading(tables, see).holdings(network_for(tables.rules, "reader")))
    return see


def read_leaning(view: View[Any]) -> Array:
    """Return the reader's weight for each card in one place of each hand, and of the stock."""
    tables = WatchedTables.seen(view)
    see, capacity = read_outlook(tables, np.zeros(1, int)), tables.clues.capacity[0]
    holdings = np.full_like(capacity, TINY)  # a reading rules nothing out
    holdings[see.seats[0, 1:]] += np.vstack([see.held[0], see.in_stock])
    return holdings / np.maximum(capacity, 1)
