"""The bot that follows the rule book's tips. It is the yardstick for all others: keep it fixed."""

from collections import Counter
from random import Random
from typing import Any

from games.engine import Move, View
from games.engine.cards import HEIGHT, JOKER, POINTS, SUITS, card_of, named_suit, suit
from games.engine.classic import Tricks, winning
from games.engine.pile import Pile


def tips(view: View[Any], chance: Random) -> Move:
    """Choose a move by the rule book's tips, or the first legal one in a game that has none."""
    if len(view.legal) > 1 and isinstance(view.centre, Tricks):
        return _in_a_trick(view)
    if len(view.legal) > 1 and isinstance(view.centre, Pile):
        return _on_a_pile(view)
    return view.legal[0]


def _in_a_trick(view: View[Tricks]) -> Move:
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


def _on_a_pile(view: View[Pile]) -> Move:
    """Play whenever possible, save wild cards, and leave the suit of which most is still held."""

    def worth(move: Move) -> tuple[bool, bool, int, int, int, int]:
        card, named = move[:2], named_suit(move)
        wanted = named or suit(card)
        rest = sum(suit(other) == wanted for other in view.hand if other != card)
        return not named, card != JOKER, rest, POINTS[card], HEIGHT[card], -SUITS.index(wanted)

    return max(filter(card_of, view.legal), key=worth)
