"""The middle of a table where tricks are played: the trick in play and the one before it."""

from games.display.turns import Turns
from games.engine import PASS, View
from games.engine.classic import Trick, Tricks, winning
from games.live import Region


def trick_regions(
    view: View[Tricks], told: Turns, round_number: int, *, alone: bool
) -> tuple[Region, Region | None]:
    """Return the centre of the table, and the trick before the one that lies there, if any.

    A whole trick stays in the centre, with its taker, until the next lead.
    """

    def plays(place: str, trick: Trick, end: int) -> list[Region]:
        first, best = end - len(trick), winning(trick, view.rules)[0] if trick else None
        return [
            Region.shared(
                "",
                "games/tables/play.jinja",
                id=f"{place}-{round_number}-{number}",  # so that the page knows which card is new
                card=card,
                drew=drew,
                seat=by.number,
                name="" if by.you and alone else by.name,
                lead=number == first,
                best=by.number == best,
            )
            for number, by, drew, card, _ in told.done[first:end]
        ]

    trick, previous, end, taker = *view.centre, len(told.done), None
    if previous and not trick:
        trick, previous = previous, ()
        best = winning(trick, view.rules)[0]
        taker = next(turn.by for turn in told.done[-len(trick) :] if turn.by.number == best)
    centre = Region(
        "centre",
        "games/tables/trick.jinja",
        plays=plays("play", trick, end),
        taker=taker.name if taker else "",
        you_take=bool(taker and taker.you and alone),
    )
    if not previous:
        return centre, None
    best = winning(previous, view.rules)[0]
    return centre, Region(
        "",
        "games/tables/last_trick.jinja",
        fan=tuple((card, seat == best) for seat, card in previous if card != PASS),
        plays=plays("last", previous, end - len(trick)),
    )
