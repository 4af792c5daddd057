"""The middle of a table where tricks are played: the trick in play and the one before it."""

from typing import NamedTuple

from django import template

from games.display.turns import Turns
from games.engine import Card, View
from games.engine.classic import Trick, Tricks, winning

register = template.Library()


class Play(NamedTuple):
    """One seat's card or pass in a trick."""

    number: int  # of its turn
    card: Card | None
    drew: int
    seat: int
    name: str
    you: bool
    lead: bool
    best: bool


class Fanned(NamedTuple):
    """A card in the small fan that shows the previous trick."""

    card: Card
    best: bool


@register.simple_tag(takes_context=True)
def tricks(context: template.Context, view: View[Tricks], turns: Turns) -> str:
    """Set `trick`, `taker`, `previous` and its `fan` in the template's context.

    A whole trick stays as `trick`, with its `taker`, until the next lead.
    """

    def plays(trick: Trick, end: int) -> list[Play]:
        first, best = end - len(trick), winning(trick, view.rules)[0] if trick else None
        return [
            Play(number, card, drew, by.number, by.name, by.you, number == first, by.number == best)
            for number, by, drew, card, _ in turns.done[first:end]
        ]

    trick, taker = plays(view.centre.trick, len(turns.done)), None
    previous = plays(view.centre.last_trick, len(turns.done) - len(trick))
    if previous and not trick:
        taker = next(turns.done[play.number].by for play in previous if play.best)
        trick, previous = previous, []
    context["trick"], context["taker"], context["previous"] = trick, taker, previous
    context["fan"] = tuple(Fanned(play.card, play.best) for play in previous if play.card)
    return ""
