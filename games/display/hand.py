"""The viewer's own cards."""

from collections import Counter
from typing import Any, NamedTuple

from games.engine import DRAW, Card, Move, View
from games.engine.cards import card_of


class HeldCard(NamedTuple):
    card: Card
    copy: int  # tells twins from two packs apart
    moves: list[Move]  # none if it does not fit, and several if it names a suit
    new: bool


def hand_of(view: View[Any]) -> list[HeldCard]:
    drawn, seen, hand = _just_drawn(view), Counter[Card](), []
    for card in view.hand:
        seen[card] += 1
        moves = [move for move in view.legal if card_of(move) == card]
        hand.append(HeldCard(card, seen[card], moves, seen[card] <= drawn[card]))
    return hand


def _just_drawn(view: View[Any]) -> Counter[Card]:
    """What the viewer drew in their latest turn and still holds."""
    own = [entry[1:] for entry in view.history if entry[0] == view.seat]
    played = [own.pop()[0][:2]] if own and own[-1][0] != DRAW else []
    drawn = Counter[Card]()
    while own and own[-1][0] == DRAW:
        drawn[own.pop()[-1]] += 1
    return drawn - Counter(played)
