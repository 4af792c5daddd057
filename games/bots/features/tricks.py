"""What matters about a card in Classic."""

import numpy as np

from games.bots.features.outlook import TINY, Outlook, none_of, side_by_side
from games.bots.practice import Options
from games.bots.practice.cards import HEIGHTS, HIGHER, IN_SUIT, MATCHES, ONE, SAME_RANK, Array
from games.bots.practice.tricks import TrickTables


def times(cards: Array, grid: Array) -> Array:
    """Return `cards @ grid`, worked as the single product that NumPy is quick at."""
    product = cards.reshape(-1, cards.shape[-1]) @ grid
    return product.reshape(*cards.shape[:-1], grid.shape[1])


def outlook(tables: TrickTables, at: Array) -> Outlook:
    """Return the outlook of the players to move at these tables."""
    players = tables.rules.players
    return Outlook(tables, at, np.arange(1, players) < players - tables.played[at, None])


def describe(tables: TrickTables, options: Options, see: Outlook) -> Array:
    """Return a row of features for each move."""
    at, owner, card, rules = options.tables, options.owner, options.moves // 4, tables.rules
    played, beats = tables.played[at], tables.beats
    leading, to_come = played == 0, np.asarray(see.to_come)
    hand, each, here = see.hand, see.each, (owner, card)
    taker = np.where(leading, see.nearest, (tables.taker[at] - see.seat - 1) % rules.players)
    near, all_held = see.held[each, see.nearest], see.held.sum(axis=1)

    log_unbeaten = times(see.log_none, beats.T)
    power = np.exp(log_unbeaten.sum(axis=1))  # the chance that no rival holds a higher card
    on_top = leading[owner] + beats[tables.best[at][owner], card]
    takes = on_top * np.exp((log_unbeaten[owner, :, card] * to_come[owner]).sum(axis=1))
    all_stuck = none_of(
        times(see.log_none, MATCHES), times(see.held, MATCHES), see.counts[..., None]
    )
    stuck = all_stuck[owner, :, card]
    pressure = np.einsum("tr,trc->tc", see.danger, all_stuck)  # on those who are near to going out
    rival_takes = (1 - np.exp(log_unbeaten[owner, :, card])) * to_come[owner]
    rival_takes /= rival_takes.sum(axis=1, keepdims=True) + TINY
    near_stuck, near_count = stuck[np.arange(len(card)), see.nearest[owner]], see.counts.min(axis=1)
    to_draw = (see.in_stock @ MATCHES)[here]
    draws = np.minimum(see.stock[owner] / (to_draw + 1), 12) / 6

    rest = hand[owner] - ONE[card]
    exposed = (rest @ MATCHES == 0).astype(np.float32)  # the leads that could not be followed
    unanswered = (rest @ beats.T == 0).astype(np.float32)  # and those that could not be beaten
    threats = np.stack([all_held, near, see.held[each, taker]], axis=1)
    threats /= threats.sum(axis=2, keepdims=True) + TINY
    threats = threats[owner]
    own_suit = IN_SUIT.T[options.moves % 4]
    rest_power = np.minimum(rest, 1) * power[owner]
    lead = leading[owner]
    of_move = [
        on_top,
        takes,
        takes * lead,
        power[here],
        HEIGHTS[card] / 12,
        tables.points[card] / 10,
        *((cards @ grid)[here] / 3 for cards in (hand, near) for grid in (HIGHER, HIGHER.T)),
        *((cards @ SAME_RANK)[here] / 2 for cards in (hand, near, see.unseen)),
        (see.unseen @ HIGHER)[here] / 5,
        (see.in_stock @ beats.T)[here] / (to_draw + TINY),
        near_stuck,
        near_stuck * lead,
        near_stuck * lead / np.maximum(near_count[owner], 1),
        near_stuck * lead * draws,
        pressure[here] * lead,
        pressure[here] * lead * draws,
        (stuck + (see.counts > near_count[:, None])[owner]).min(axis=1) * lead,
        (rival_takes * see.danger[owner]).sum(axis=1) * on_top,
        (rival_takes @ np.arange(1, rules.players)) * on_top / rules.players,
        (np.minimum(rest, 1) * pressure[owner]).max(axis=1),
        (rest_power * pressure[owner]).max(axis=1),
        stuck.mean(axis=1) * lead,
        stuck[:, 0] * lead,
        draws,
        *(3 * np.einsum("mtc,mc->tm", threats, exposed)),
        *np.einsum("mtc,mc->tm", threats, unanswered),
        (rest_power * own_suit).max(axis=1),
        rest_power.max(axis=1),
        rest_power.sum(axis=1) / np.maximum(see.count[owner] - 1, 1),
        (rest * own_suit).sum(axis=1) == 0,
    ]

    # The three who are nearest to going out, one by one. A small table repeats its last.
    of_rivals, moves = [], np.arange(len(card))
    by_pace = np.argsort(see.pace, axis=1, kind="stable")
    for rival in by_pace[:, np.minimum(range(3), rules.players - 2)].T:
        pace, theirs = see.pace[each, rival], rival[owner]
        behind = np.clip(pace - see.count + 1, -3, 3)
        is_taker = ~leading & (rival == taker)
        of_rivals += [2 / (pace + 2), behind / 2, behind == 0, to_come[each, rival], is_taker]
        of_rivals += [(rival + 1) / rules.players]
        of_move += [stuck[moves, theirs] * lead, rival_takes[moves, theirs] * on_top]

    length, their_length = hand @ IN_SUIT, times(see.held, IN_SUIT)
    void = none_of(times(see.log_none, IN_SUIT), their_length, see.counts[:, :, None])
    height = hand * (1 - (see.unseen @ HIGHER) / (see.unseen @ IN_SUIT @ IN_SUIT.T + TINY))
    of_suits = [
        np.minimum(length, 8) / 3 + (hand * power) @ IN_SUIT / 100,
        length == 0,
        np.minimum((hand * power) @ IN_SUIT, 4) / 2,
        np.minimum(height @ IN_SUIT, 6) / 2,
        see.unseen @ IN_SUIT / (8 * (rules.packs or 1)),
        np.minimum(their_length[each, see.nearest], 8) / 3,
        void[each, see.nearest],
        np.einsum("tr,trs->ts", see.danger, void),
        np.minimum(np.einsum("tr,trs->ts", see.danger, their_length), 8) / 3,
        np.minimum(their_length[each, taker], 8) / 3,
    ]
    trust = 2 * tables.clues.trust(at[:, None], see.seats[:, 1:-1]) - 1
    of_table = [
        *see.standing(),
        *of_rivals,
        *trust[each, see.nearest].T,
        *trust.mean(axis=1).T,
        *trust.max(axis=1).T,
        leading,
        played == rules.players - 1,
        played / rules.players,
        to_come[each, see.nearest],
        ~leading * 2 / (see.counts[each, taker] + 1),
        ~leading * power[each, tables.best[at]],
        ~leading * (taker + 1) / rules.players,
        (see.nearest + 1) / rules.players,
        near_count == 0,
        rules.packs == 2,
        rules.ending == "finish_trick",
    ]
    return side_by_side(options, of_move, of_suits, of_table)
