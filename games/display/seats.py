"""The players, and where each sits on the screen."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django_stubs_ext import StrOrPromise

from games.engine import View
from games.engine.cards import Cards
from games.models import STARS, Seat
from games.tables.talk import PHRASES


class ShownSeat(NamedTuple):
    """All that the table shows of one seat."""

    number: int
    name: str
    bot: bool
    you: bool
    cards: int
    total: int
    turn: bool
    away: bool
    left: bool
    said: tuple[str, StrOrPromise] | None  # a picture and its words
    said_at: datetime | None
    shown: Cards  # face up, with open hands
    stars: str  # the level of a bot's own seat
    clock: int | None  # the seconds left for its turn
    chance: int | None = None  # of winning the round, in the replay of a reviewed match


class Sides(NamedTuple):
    """The seats, by the side of the screen on which each is drawn."""

    near: ShownSeat
    left: list[ShownSeat]
    far: list[ShownSeat]
    right: list[ShownSeat]


def shown_seats(
    seats: Sequence[Seat],
    names: Sequence[str],
    view: View[Any],
    speaking: Sequence[Seat] = (),
    clock: int | None = None,
) -> list[ShownSeat]:
    """Return each seat as this view shows it. `clock` is the seconds left for the turn."""
    return [
        ShownSeat(
            number=number,
            name=names[number],
            bot=bool(seat.bot) or seat.is_program,
            you=number == view.seat,
            cards=view.counts[number],
            total=view.totals[number],
            turn=number == view.turn,
            away=seat.is_away,
            left=bool(seat.left_at),
            said=PHRASES[seat.said] if seat in speaking else None,
            said_at=seat.said_at,
            shown=view.hands[number] if view.hands and view.rules.open_hands else (),
            stars="" if seat.holder_id else STARS.get(seat.bot, ""),
            clock=clock if number == view.turn else None,
        )
        for number, seat in enumerate(seats)
    ]


def around(everyone: list[ShownSeat], seat: int | None, *, open_hands: bool = False) -> Sides:
    """Share the seats out round the screen, with `seat` nearest and play going clockwise.

    A spectator stands behind the first seat.
    """
    first = seat or 0
    near, *others = everyone[first:] + everyone[:first]
    side = 0 if open_hands else len(others) // 3  # cards that lie face up need the width
    end = len(others) - side
    return Sides(near, others[:side], others[side:end], others[end:])
