"""The middle of a table where tricks are played: the trick in play and the one before it."""

from typing import NamedTuple

from django import template

from games.display.seats import Chair
from games.display.turns import Turn, Turns
from games.engine import View
from games.engine.classic import Trick, Tricks, winning

register = template.Library()


class Play(NamedTuple):
    turn: Turn
    lead: bool
    best: bool


class Centre(NamedTuple):
    trick: list[Play]
    taker: Chair | None  # set when `trick` is complete, and stays in view until the next lead
    previous: list[Play]


@register.simple_tag
def tricks(view: View[Tricks], turns: Turns) -> Centre:
    def plays(trick: Trick, end: int) -> list[Play]:
        first, best = end - len(trick), winning(trick, view.rules)[0] if trick else None
        shown = turns.done[first:end]
        return [Play(turn, turn.number == first, turn.chair.number == best) for turn in shown]

    current = plays(view.centre.trick, len(turns.done))
    previous = plays(view.centre.last_trick, len(turns.done) - len(current))
    if current or not previous:
        return Centre(current, None, previous)
    return Centre(previous, next(play.turn.chair for play in previous if play.best), [])
