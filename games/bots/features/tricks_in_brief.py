"""The little about a card in Classic that `strong` has time to work out."""

import numpy as np

from games.bots import stakes
from games.bots.features.outlook import TINY
from games.bots.practice import Options
from games.bots.practice.cards import HEIGHTS, HIGHER, IN_SUIT, MATCHES, ONE, SAME_RANK, Array
from games.bots.practice.tricks import TrickTables

# For each card: those that fit it, beat it, share its suit and share its rank.
KIN = np.stack([MATCHES, HIGHER, IN_SUIT @ IN_SUIT.T, SAME_RANK], axis=2).transpose(1, 0, 2)


def describe(tables: TrickTables, options: Options) -> Array:
    """Return a short row of features for each move."""
    at, card, rules = options.tables[options.owner], options.moves // 4, tables.rules
    seat, played, left_of = tables.turn[at], tables.played[at], np.arange(1, rules.players)
    rivals = at[:, None], (seat[:, None] + left_of) % rules.players
    hand, counts, kin = tables.hands[at, seat], tables.counts[rivals], KIN[card]
    unseen = tables.pack - tables.gone[at] - hand
    held = (
        tables.hands[rivals]
        if rules.open_hands
        else tables.clues.capacity[rivals] * unseen[:, None]
    )
    share = held @ kin / (held.sum(axis=2, keepdims=True) + TINY)
    stuck, unbeaten = (np.maximum(1 - share[..., :2], 0) ** counts[..., None]).transpose(2, 0, 1)
    own, outside = (hand[:, None] @ kin)[:, 0].T / 3, (unseen[:, None] @ kin)[:, 0].T / 6

    lead, danger = played == 0, 0.5**counts
    on_top = lead + tables.beats[tables.best[at], card]
    takes = on_top * (unbeaten ** (left_of < rules.players - played[:, None])).prod(axis=1)
    pressure = lead * (stuck * danger).sum(axis=1) / danger.sum(axis=1)
    exposed = (((hand - ONE[card]) @ MATCHES == 0) * unseen).sum(axis=1) / (unseen.sum(axis=1) + 1)
    low, rival_low = 2 / (tables.counts[at, seat] + 1), 2 / (counts.min(axis=1) + 1)
    at_stake = stakes.counts_points(rules) * tables.points[card] / 10
    features = [lead, on_top, takes, takes * lead, takes * low, takes * rival_low]
    features += [pressure, pressure * rival_low, 3 * exposed, 3 * exposed * low, low, rival_low]
    features += [HEIGHTS[card] / 12, at_stake, at_stake * rival_low, own[2] < 0.5]
    features += [*own[1:], *outside[1:], outside[2] * lead, tables.counts[at, -1] == 0]
    return np.array(features, np.float32).T
