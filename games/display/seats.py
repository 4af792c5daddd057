"""The players, and where each sits on the screen."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.engine import View
from games.engine.cards import Cards
from games.models import Seat


class Chair(NamedTuple):
    number: int
    name: str
    bot: bool
    you: bool
    cards: int
    total: int
    turn: bool
    shown: Cards  # face up, with open hands


class Sides(NamedTuple):
    near: Chair
    left: list[Chair]
    far: list[Chair]
    right: list[Chair]


def chairs(seats: Sequence[Seat], view: View[Any]) -> list[Chair]:
    return [
        Chair(
            number=number,
            name=seat.name,
            bot=bool(seat.bot),
            you=number == view.seat,
            cards=view.counts[number],
            total=view.totals[number],
            turn=number == view.turn,
            shown=view.hands[number] if view.hands and view.rules.open_hands else (),
        )
        for number, seat in enumerate(seats)
    ]


def around(everyone: list[Chair], seat: int | None, *, open_hands: bool = False) -> Sides:
    """The viewer sits nearest and play goes clockwise. A spectator stands behind the first seat."""
    first = seat or 0
    near, *others = everyone[first:] + everyone[:first]
    side = 0 if open_hands else len(others) // 3  # cards that lie face up need the width
    end = len(others) - side
    return Sides(near, others[:side], others[side:end], others[end:])
