"""The bots that were taught by play."""

from random import Random
from typing import Any

import numpy as np

from games.bots.features import tables_for
from games.bots.network import Level, best_level
from games.bots.players import liking
from games.bots.playouts import quick_look
from games.bots.practice import Options
from games.bots.practice.cards import Array
from games.engine import Move, View
from games.engine.cards import card_of

# Playouts pay only near the end of a round, where they are short and one card can decide it.
NEAR_THE_END, STILL_IN_IT = 3, 6  # cards in the smallest hand, and in the bot's own
RIVAL_MOVES, CLOSE = 3, 3.0  # how many moves are tried, and by how much less they may be liked
DEALS = 128  # a count and not a time, so that a seed repeats exactly
HANDS = 4 * DEALS  # in all those deals together, or a big table would wait longer
# The gain that one point of liking outweighs, or noise would decide.
CONVICTION = {"expert": 0.02, "master": 0.01}


def likings(view: View[Any], level: Level) -> Array:
    """Return how much the level's network likes each legal move."""
    return liking(tables_for(view.rules.game, level).seen(view), Options.of(view), level)


def strong(view: View[Any], chance: Random) -> Move:
    """Choose the move that the `strong` network likes best."""
    return _favourite(view, "strong")


def expert(view: View[Any], chance: Random) -> Move:
    """Choose the `expert` network's best move, or near a round's end try its best few out."""
    return _tried_out(view, chance, "expert")


def master(view: View[Any], chance: Random) -> Move:
    """Choose as `expert` does, but by the `master` network wherever the game has one.

    One against one, playouts are no better a judge than that network.
    """
    level = best_level(view.rules)
    if level == "master" and view.rules.players == 2:
        return _favourite(view, level)
    return _tried_out(view, chance, level)


def _favourite(view: View[Any], level: Level) -> Move:
    return view.legal[likings(view, level).argmax() if len(view.legal) > 1 else 0]


def _tried_out(view: View[Any], chance: Random, level: Level) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    liked = likings(view, level)
    best = [
        n for n in np.argsort(-liked, kind="stable")[:RIVAL_MOVES] if liked[n] > liked.max() - CLOSE
    ]
    moves = [view.legal[number] for number in best]
    if len(moves) == 1 or min(view.counts) > NEAR_THE_END or not 1 < len(view.hand) <= STILL_IN_IT:
        return moves[0]
    deals = min(DEALS, HANDS // view.rules.players)
    gains = quick_look(view, moves, deals, np.random.default_rng(chance.getrandbits(64)), level)
    return moves[(gains + CONVICTION[level] * liked[best]).argmax()]


def gentle(view: View[Any], chance: Random) -> Move:
    """Choose the card that `strong` likes least.

    It never draws or passes by choice, which would bore.
    """
    if len(view.legal) == 1:
        return view.legal[0]
    liked = dict(zip(view.legal, likings(view, "strong"), strict=True))
    return min(filter(card_of, view.legal), key=liked.__getitem__)


def wavering(view: View[Any], chance: Random, *, care: float) -> Move:
    """Choose a card by lot, weighted by `care` times the `expert` network's liking for it.

    With no care all cards are alike, and below that it prefers the bad ones. A careful bot's slips
    are thus small ones, like a person's. It never draws or passes by choice.
    """
    cards = [number for number, move in enumerate(view.legal) if card_of(move)]
    if len(cards) < 2:
        return view.legal[cards[0] if cards else 0]
    leaning = care * likings(view, "expert")[cards]
    return view.legal[chance.choices(cards, np.exp(leaning - leaning.max()).tolist())[0]]
