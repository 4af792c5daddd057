"""The viewer's own cards."""

from collections import Counter
from typing import Any, NamedTuple

from games.engine import DRAW, Card, View


class HeldCard(NamedTuple):
    card: Card
    copy: int  # tells twins from two packs apart
    playable: bool
    new: bool


def hand_of(view: View[Any]) -> list[HeldCard]:
    drawn, seen, hand = _just_drawn(view), Counter[Card](), []
    for card in view.hand:
        seen[card] += 1
        hand.append(HeldCard(card, seen[card], card in view.legal, seen[card] <= drawn[card]))
    return hand


def _just_drawn(view: View[Any]) -> Counter[Card]:
    """What the viewer drew in their latest turn and still holds."""
    own = [entry[1:] for entry in view.history if entry[0] == view.seat]
    played = [own.pop()[0]] if own and own[-1][0] != DRAW else []
    drawn = Counter[Card]()
    while own and own[-1][0] == DRAW:
        drawn[own.pop()[-1]] += 1
    return drawn - Counter(played)
