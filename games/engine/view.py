"""All that one seat may know. Pages and bots get this, never the state."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from games.engine.cards import Cards, Move, sorted_hand
from games.engine.round import legal_moves
from games.engine.rulebook import GAMES
from games.engine.rules import Rules
from games.engine.state import Centre, Entry, Hands, State


class View(NamedTuple, Generic[Centre]):
    """A round as one seat or a spectator sees it, with the match's totals."""

    rules: Rules
    seat: int | None  # None for a spectator
    dealer: int
    turn: int | None
    totals: tuple[int, ...]
    hand: Cards
    counts: tuple[int, ...]
    stock: int
    history: tuple[Entry, ...]  # only the seat's own draws name their card
    legal: tuple[Move, ...]
    centre: Centre
    winners: tuple[int, ...]
    hands: Hands | None  # everyone's, while they lie face up

    def to_json(self) -> dict[str, Any]:
        """Return the view for JSON, with the centre's own fields in place of `centre`."""
        fields = self._asdict() | {"rules": self.rules.to_json()}
        centre = fields.pop("centre")._asdict()
        return {**fields, **centre}


def view_of(state: State[Centre], seat: int | None, totals: Sequence[int]) -> View[Centre]:
    """Return what a seat may know of a state. With None for the seat, what a spectator may."""
    face_up = state.turn is None or (state.rules.open_hands and seat is not None)
    return View(
        rules=state.rules,
        seat=seat,
        dealer=state.dealer,
        turn=state.turn,
        totals=tuple(totals),
        hand=() if seat is None else sorted_hand(state.hands[seat]),
        counts=tuple(len(hand) for hand in state.hands),
        stock=len(state.stock),
        history=tuple(entry if entry[0] == seat else entry[:2] for entry in state.history),
        legal=legal_moves(state) if seat == state.turn else (),
        centre=state.centre,
        winners=state.winners,
        hands=tuple(sorted_hand(hand) for hand in state.hands) if face_up else None,
    )


def advice_for(state: State[Any], seat: int | None) -> str:
    """Return what `seat` has to do, in words, or nothing unless it is that seat's turn."""
    if seat is None or seat != state.turn:
        return ""
    return GAMES[state.rules.game].advice(state, seat)
