"""The viewer's own cards."""

from typing import Any, NamedTuple

from games.engine import DRAW, Card, Move, View
from games.engine.cards import card_of


class HeldCard(NamedTuple):
    """A card in the viewer's hand, and the moves that it allows."""

    card: Card
    copy: int  # tells twins from two packs apart
    moves: tuple[Move, ...]  # none if it does not fit, and several if it names a suit
    new: bool


def hand_of(view: View[Any]) -> list[HeldCard]:
    """Return the viewer's hand in order, with the cards just drawn marked as new."""
    drawn, seen, hand = _just_drawn(view), list[Card](), []
    moves: dict[Card | None, tuple[Move, ...]] = {}
    for move in view.legal:
        moves[card_of(move)] = (*moves.get(card_of(move), ()), move)
    for card in view.hand:
        seen.append(card)
        copy = seen.count(card)
        hand.append(HeldCard(card, copy, moves.get(card, ()), copy <= drawn.count(card)))
    return hand


def _just_drawn(view: View[Any]) -> list[Card]:
    """Return what the viewer drew in their latest turn and still holds."""
    own = [entry for entry in view.history if entry[0] == view.seat]
    played = own.pop()[1][:2] if own and own[-1][1] != DRAW else None
    drawn = []
    while own and own[-1][1] == DRAW:
        drawn.append(own.pop()[-1])
    if played in drawn:
        drawn.remove(played)
    return drawn
