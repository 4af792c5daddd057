"""What else `master` weighs: the hand that a card leaves, and how that hand looks to rivals."""

import numpy as np

from games.bots.features.outlook import TINY, Outlook, none_of, side_by_side
from games.bots.practice import Options
from games.bots.practice.cards import (
    HEIGHTS,
    IN_SUIT,
    MATCHES,
    NO_CARD,
    ONE,
    SAME_RANK,
    Array,
)
from games.bots.practice.tells import ABOVE, SAME_SUIT, WatchedTables

BY_SUIT = np.array([sorted(np.flatnonzero(suit), key=HEIGHTS.__getitem__) for suit in IN_SUIT.T])
IN_RANK = ONE[BY_SUIT].sum(axis=0).T
STEPS = np.arange(1, 14, dtype=np.float32) / 13
LOOKED_AT = 8  # of the cards in a hand, the most useful


def describe(tables: WatchedTables, options: Options, see: Outlook) -> Array:
    """Return a row of features for each move."""
    at, owner, card = options.tables, options.owner, options.moves // 4
    each, hand, here, beats = see.each, see.hand, (owner, card), tables.beats
    leading = tables.played[at] == 0
    near, near_none = see.held[each, see.nearest], see.log_none[each, see.nearest]
    near_count = see.counts[each, see.nearest]
    power = np.exp(see.log_none.sum(axis=1) @ beats.T)
    stuck = none_of(near_none @ MATCHES, near @ MATCHES, near_count[:, None])
    draws = np.minimum(see.stock[:, None] / (see.in_stock @ MATCHES + 1), 12) / 6

    # What the others can tell of this hand: which leads it seems unable to follow.
    room = tables.clues.capacity[at, see.seat]
    room /= room[:, NO_CARD:]
    looks = _shares(room * tables.clues.leaning(at, see.seat) * (see.unseen + hand))
    seems_stuck = np.exp(-see.count[:, None] * (looks @ MATCHES))

    # What the likeliest next leader may lead: any card, one that tempts, or from a long suit.
    taker = (tables.taker[at] - see.seat - 1) % tables.rules.players
    leader = each, np.where(leading, see.nearest, taker)
    theirs = see.held[leader]
    tempting = _shares(theirs * (seems_stuck + 0.05))
    longest = _shares(theirs * (theirs @ SAME_SUIT - theirs + 1) ** 2 * (HEIGHTS + 4))
    leads = [see.log_none[leader], theirs, tempting, longest, _shares(theirs) * draws]
    rest = hand[owner] - ONE[card]
    links = rest @ MATCHES
    weak = np.stack([links == 0, rest @ beats.T == 0, links == 1], axis=1, dtype=np.float32)
    exposed, unanswered, thin = (weak @ np.stack(leads, axis=2)[owner]).transpose(1, 2, 0)

    useful = np.argsort(-np.minimum(hand, 1) * (1 + power + stuck), axis=1, kind="stable")
    useful = useful[:, :LOOKED_AT]
    kept = np.take_along_axis(rest, useful[owner], axis=1) > 0
    in_suit = SAME_SUIT[card[:, None], useful[owner]] * kept

    def of_kept(values: Array) -> Array:
        return np.take_along_axis(values, useful, axis=1)[owner] * kept

    def highest(values: Array, how_many: int) -> Array:
        return np.sort(of_kept(values), axis=1)[:, -how_many:].T

    lead, powers = leading[owner], highest(power, 4)
    of_move = [
        *(np.exp(weakness[0]) for weakness in (exposed, unanswered)),
        *(np.minimum(weakness[1], 6) / 3 for weakness in (exposed, unanswered)),
        *2 * exposed[2:],
        *unanswered[2:4],
        *thin[2:4],
        *powers,
        powers[-2:].prod(axis=0),
        powers[-3:].prod(axis=0),
        *highest(stuck, 3),
        *highest(stuck * draws, 1),
        *highest(1 - power, 2),
        (rest @ IN_SUIT > 0).sum(axis=1) / 2,
        (rest @ IN_RANK > 0).sum(axis=1) / 4,
        in_suit.sum(axis=1) / 2,
        (in_suit * of_kept(power)).sum(axis=1),
        (SAME_RANK[card[:, None], useful[owner]] * of_kept(stuck)).max(axis=1),
        lead * np.exp(near_none @ (ABOVE + SAME_RANK))[here] * (1 - power[here]),  # must take it
        lead * (np.exp(near_none @ SAME_SUIT) - stuck)[here],  # can follow by rank alone
        lead * np.exp(-abs(near @ SAME_SUIT - 1))[here] * in_suit.any(axis=1),  # a last card
        np.minimum(near @ MATCHES, 6)[here] / 3,
        seems_stuck[here],
        room[here],
        of_kept(room).sum(axis=1) / np.maximum(kept.sum(axis=1), 1),
        *highest(seems_stuck, 1),
        *IN_RANK[card].T,
    ]

    own = np.minimum(hand, 1)[:, BY_SUIT]
    of_suits = [
        np.minimum(hand @ IN_SUIT, 8) / 3 + (hand * power) @ IN_SUIT / 100,
        (own * power[:, BY_SUIT]).max(axis=2),
        (own * STEPS).max(axis=2),
        (own * STEPS[::-1]).max(axis=2),
        seems_stuck @ IN_SUIT / 13,
        room @ IN_SUIT / 13,
        (near * (hand @ beats.T == 0)) @ IN_SUIT / 2,
        (near * (hand @ MATCHES == 0)) @ IN_SUIT / 2,
        3 * _shares(see.in_stock) @ IN_SUIT,
        *own.transpose(2, 0, 1),
        *2 * near[:, BY_SUIT].transpose(2, 0, 1),
    ]
    ahead = near_count - see.count
    shown = tables.shown[at, see.seats[each, see.nearest + 1]]
    of_table = [
        *(count == size for count in (see.count, near_count) for size in range(4, 8)),
        *(ahead == cards for cards in range(-2, 3)),
        np.clip(ahead, -12, 12) / 6,
        *(2 * tables.clues.trust(at, see.seat) - 1).T,
        *np.minimum(shown, 3).T / 2,
    ]
    return side_by_side(options, of_move, of_suits, of_table)


def _shares(cards: Array) -> Array:
    return cards / (cards.sum(axis=1, keepdims=True) + TINY)
