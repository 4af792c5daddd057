"""A round's history as people would tell it: each turn is some draws, then a card or a pass."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.seats import Chair
from games.engine import DRAW, Card, Move, View
from games.engine.cards import card_of, named_suit
from games.engine.names import card_name, suit_name


class Turn(NamedTuple):
    number: int  # counted through the round, so that the page knows which card is new
    chair: Chair
    drew: int
    card: Card | None  # None for a pass
    named: str | None


class Turns(NamedTuple):
    done: list[Turn]
    drawing: int  # the cards drawn so far in the turn under way
    last_card: Turn | None


def turns(view: View[Any], chairs: list[Chair]) -> Turns:
    done: list[Turn] = []
    drew = 0
    for entry in view.history:
        if entry[1] == DRAW:
            drew += 1
        else:
            done.append(
                Turn(len(done), chairs[entry[0]], drew, card_of(entry[1]), named_suit(entry[1]))
            )
            drew = 0
    return Turns(done, drew, next((turn for turn in reversed(done) if turn.card), None))


def news(told: Turns, players: int) -> list[tuple[int, str]]:
    """The last time round the table, in sentences for a screen reader."""
    return [(turn.number, " ".join(_sentences(turn))) for turn in told.done[-players:]]


def _sentences(turn: Turn) -> Iterator[str]:
    words = {"name": turn.chair.name, "n": turn.drew}
    if turn.drew:
        yield ngettext("%(name)s drew %(n)d card.", "%(name)s drew %(n)d cards.", turn.drew) % words
    if turn.card is None:
        yield _("%(name)s passed.") % words
    else:
        yield _("%(name)s played the %(card)s.") % (words | {"card": card_name(turn.card)})
    if turn.named:
        yield _("The suit is now %(suit)s.") % {"suit": suit_name(turn.named)}


def move_told(name: str, move: Move, drawn: Card | None = None) -> str:
    """One move in a sentence. `drawn` is given only if the reader may know it."""
    card, suit = drawn or card_of(move), named_suit(move)
    words = {"name": name, "card": card and card_name(card), "suit": suit and suit_name(suit)}
    if move == DRAW:
        return (_("%(name)s drew the %(card)s.") if drawn else _("%(name)s drew a card.")) % words
    if suit:
        return _("%(name)s played the %(card)s, and named %(suit)s.") % words
    return (_("%(name)s played the %(card)s.") if card else _("%(name)s passed.")) % words
