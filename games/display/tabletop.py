"""The seats and the middle of the table, in play and in a replay."""

from typing import Any

from games.display.seats import ShownSeat, around
from games.display.tricks import trick_regions
from games.display.turns import Turns
from games.engine import DRAW, View
from games.engine.classic import Tricks
from games.live import Region
from games.models import Match


def tabletop(
    match: Match,
    view: View[Any],
    everyone: list[ShownSeat],
    told: Turns,
    near: int | None,
    round_number: int,
    *,
    face_up: bool,
    alone: bool = False,
    scrolls: bool = False,
) -> tuple[Region, Region]:
    """Return the table with the other seats round it, and the seat `near`, which sits below it.

    `alone` says that the viewer holds one seat, which is then called "You".
    """
    scoring = view.rules.scoring if match.keeps_score else ""

    def seat(shown: ShownSeat) -> Region:
        values = {"chair": shown, "alone": alone and shown.you, "scoring": scoring}
        return Region.shared(f"chair-{shown.number}", "games/tables/seat.jinja", **values)

    sides = around(everyone, near, open_hands=face_up)
    if isinstance(view.centre, Tricks):
        centre, last_trick = trick_regions(view, told, round_number, alone=alone)
    else:
        centre, last_trick = _any_centre(view, told, round_number), None
    stock = Region.shared(
        "", "games/tables/stock.html", stock=view.stock, may_draw=DRAW in view.legal
    )
    table = Region(
        "felt",
        "games/tables/tabletop.html",
        players=view.rules.players,
        face_up=face_up,
        scrolls=scrolls,
        left=list(map(seat, sides.left)),
        far=list(map(seat, sides.far)),
        right=list(map(seat, sides.right)),
        piles=Region("piles", "games/tables/piles.jinja", stock=stock, last_trick=last_trick),
        centre=centre,
    )
    return table, seat(sides.near)


def _any_centre(view: View[Any], told: Turns, round_number: int) -> Region:
    """Return the game's own `centre.html`, with what any game might want to show there."""
    return Region(
        "centre",
        f"games/engine/{view.rules.game}/centre.html",
        centre=view.centre,
        round_number=round_number,
        is_opening=view.turn is not None and len(told.done) < 2,
        starter=told.done[0].by if told.done else told.mover,
        last_turn=told.done[-1] if told.done else None,
        last_card=told.last_card,
        drawing=told.drawing,
        mover=told.mover,
    )
