"""A round's history as people would tell it: each turn is some draws, then a card or a pass."""

from typing import Any, NamedTuple

from games.display.seats import Chair
from games.engine import DRAW, Card, View
from games.engine.cards import card_of


class Turn(NamedTuple):
    number: int  # counted through the round, so that the page knows which card is new
    chair: Chair
    drew: int
    card: Card | None  # None for a pass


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
            done.append(Turn(len(done), chairs[entry[0]], drew, card_of(entry[1])))
            drew = 0
    return Turns(done, drew, next((turn for turn in reversed(done) if turn.card), None))
