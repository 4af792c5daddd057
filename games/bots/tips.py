"""The bot that follows the rule book's tips. It is the yardstick for all others: keep it fixed."""

from collections import Counter
from random import Random

from games.engine import Move, View
from games.engine.cards import HEIGHT, POINTS, SUITS, suit
from games.engine.classic import Tricks, winning


def tips(view: View[Tricks], chance: Random) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    length = Counter(map(suit, view.hand))
    # Of equal cards `max` takes the first, so this order settles the last ties.
    cards = sorted(view.legal, key=lambda card: SUITS.index(suit(card)))
    if not view.centre.trick:
        return max(cards, key=lambda card: (length[suit(card)], HEIGHT[card]))

    _, best = winning(view.centre.trick, view.rules)
    takers = [card for card in cards if suit(card) == suit(best) and HEIGHT[card] > HEIGHT[best]]
    if takers:
        return max(takers, key=HEIGHT.__getitem__)
    return max(cards, key=lambda card: (length[suit(card)], POINTS[card], HEIGHT[card]))
