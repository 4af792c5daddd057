"""The middle of a Classic table: the trick in play and the one before it."""

from typing import NamedTuple

from games.display.seats import Chair
from games.engine import DRAW, PASS, Card, View
from games.engine.classic import Trick, Tricks, winning


class Play(NamedTuple):
    number: int  # counted through the round, so that the page knows which card is new
    chair: Chair
    card: Card | None  # None for a pass
    drew: int
    lead: bool
    best: bool


class Centre(NamedTuple):
    trick: list[Play]
    taker: Chair | None  # set when `trick` is complete, and stays in view until the next lead
    previous: list[Play]


def centre(view: View[Tricks], chairs: list[Chair]) -> Centre:
    draws = _draws_before_each_play(view)

    def plays(trick: Trick, first: int) -> list[Play]:
        best = winning(trick, view.rules)[0] if trick else None
        return [
            Play(
                number=number,
                chair=chairs[seat],
                card=None if move == PASS else move,
                drew=draws[number],
                lead=number == first,
                best=seat == best,
            )
            for number, (seat, move) in enumerate(trick, start=first)
        ]

    trick, last_trick = view.centre
    current = plays(trick, len(draws) - len(trick))
    previous = plays(last_trick, len(draws) - len(trick) - len(last_trick))
    if current or not previous:
        return Centre(current, None, previous)
    return Centre(previous, next(play.chair for play in previous if play.best), [])


def _draws_before_each_play(view: View[Tricks]) -> list[int]:
    draws = [0]
    for entry in view.history:
        if entry[1] == DRAW:
            draws[-1] += 1
        else:
            draws.append(0)
    return draws[:-1]
