"""A move that the coach recommends, in words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.coach.reasons import reason_for
from games.engine import DRAW, Card, Move, View, card_name
from games.engine.cards import card_of, named_suit
from games.engine.names import suit_name


class Recommendation(NamedTuple):
    """A move, with the sentence that says to make it (`order`) and the reason for it."""

    move: Move
    card: Card | None
    order: str
    reason: str


def recommend(view: View[Any], move: Move, names: Sequence[str]) -> Recommendation:
    """Put a move and its reason into words. `names` has one for each seat."""
    reason = reason_for(view, move, names)
    return Recommendation(move, card_of(move), _order(view, move), reason)


def _order(view: View[Any], move: Move) -> str:
    if (card := card_of(move)) is None:
        return _("Draw.") if move == DRAW else _("Keep it.") if len(view.legal) > 1 else _("Pass.")
    if suit := named_suit(move):
        words = {"card": card_name(card), "suit": suit_name(suit)}
        return _("Play the %(card)s and name %(suit)s.") % words
    return _("Play the %(card)s.") % {"card": card_name(card)}
