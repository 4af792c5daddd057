from typing import NamedTuple

from games.engine.cards import PACK
from games.engine.game import Game
from games.engine.state import State


class Heap(NamedTuple):
    cards: tuple = ()


class Toss(Game[Heap]):
    """Each in turn throws any card on the heap. The first with none left wins."""

    title = "Toss"
    summary = "Any card will do."
    emblem = ("AS", "AH")
    players = range(2, 5)
    options = {"scoring": ("wins", "points"), "hand_size": range(2, 5)}
    centre = Heap
    smallest_stock = 1

    def defaults(self, players):
        return {"scoring": "wins", "target": 1, "hand_size": 3}

    def pack(self, rules):
        return PACK

    def begin(self, rules, dealer, hands, stock):
        return State(rules, dealer, hands, stock, Heap(), turn=(dealer + 1) % rules.players)

    def legal(self, state, seat):
        return state.hands[seat]

    def after(self, state, seat, move):
        hands = state.hands_without(seat, move)
        return state._replace(
            hands=hands,
            centre=Heap((*state.centre.cards, move)),
            history=(*state.history, (seat, move)),
            turn=state.left_of(seat) if hands[seat] else None,
            winners=() if hands[seat] else (seat,),
        )

    def advice(self, state, seat):
        return "Throw any card."
