"""What matters about a move in Duel and Crazy Eights."""

import numpy as np

from games.bots.features.outlook import TINY, Outlook, none_of, side_by_side
from games.bots.practice import Options
from games.bots.practice.cards import IN_SUIT, MATCHES, NO_CARD, NUMBER, ONE, SAME_RANK, Array
from games.bots.practice.piles import PileTables
from games.engine.cards import JOKER


def describe(tables: PileTables, options: Options) -> Array:
    """Return a row of features for each move."""
    at, owner, card = options.tables, options.owner, options.moves // 4
    see, holds_back, wild = Outlook(tables, at), card == NO_CARD, tables.wild
    asked = tables.asks[np.where(holds_back, tables.top[at][owner], options.moves)]
    rest = np.maximum(see.hand[owner] - ONE[card], 0)
    plain, left = rest * (1 - wild), np.maximum(rest.sum(axis=1), 1)

    replies = see.held[owner] * asked[:, None]
    log_none = np.einsum("mrc,mc->mr", see.log_none[owner], asked)
    stuck = none_of(log_none, replies.sum(axis=2), see.counts[owner])
    plain_replies = replies.sum(axis=1) * (1 - wild)
    links = plain @ MATCHES  # for each card, how many of the hand go on it
    exposed = links == 0
    own_suit = IN_SUIT.T[options.moves % 4]
    their_length = see.held @ (IN_SUIT * (1 - wild[:, None]))
    of_move = [
        holds_back,
        wild[card],
        card == NUMBER[JOKER],
        tables.points[card] / 20,
        rest @ wild,
        rest[:, NUMBER[JOKER]],
        rest @ wild / left,
        np.minimum((plain * asked).sum(axis=1), 8) / 3,
        (plain * asked).sum(axis=1) / left,
        (plain * own_suit).sum(axis=1) == 0,
        (plain * SAME_RANK[card]).sum(axis=1) / 2,
        (see.held[:, 0] @ SAME_RANK)[owner, card],
        (see.unseen @ SAME_RANK)[owner, card] / 2,
        (plain @ IN_SUIT > 0).sum(axis=1) / 2,
        (plain * (plain @ SAME_RANK > 1)).sum(axis=1) / left,
        (plain * (links == 1)).sum(axis=1) / 2,
        stuck[:, 0],
        stuck[:, 0] / see.counts[owner, 0],
        stuck[np.arange(len(card)), see.nearest[owner]],
        stuck.prod(axis=1),
        np.minimum(plain_replies.sum(axis=1), 9) / 3,
        (plain_replies * exposed).sum(axis=1) / (plain_replies.sum(axis=1) + TINY),
        (plain_replies * (1 - own_suit)).sum(axis=1) / (plain_replies.sum(axis=1) + TINY),
        (see.unseen[owner] * exposed).sum(axis=1) / (see.unseen.sum(axis=1)[owner] + TINY),
        (see.in_stock[owner] * asked).sum(axis=1) / np.maximum(see.stock[owner], 1),
    ]
    length = (see.hand * (1 - wild)) @ IN_SUIT
    of_suits = [
        np.minimum(length, 9) / 3,
        length == 0,
        see.unseen @ IN_SUIT / 8,
        np.minimum(their_length[:, 0], 9) / 3,
        np.exp(see.log_none[:, 0] @ IN_SUIT),
        np.minimum(their_length[see.each, see.nearest], 9) / 3,
    ]
    of_table = [
        *see.standing(),
        tables.has_drawn[at],
        see.held[:, 0] @ wild,
        see.held[:, 0, NUMBER[JOKER]],
        see.in_stock @ wild / 2,
        see.in_stock @ wild * 4 / np.maximum(see.stock, 4),
    ]
    return side_by_side(options, of_move, of_suits, of_table)
