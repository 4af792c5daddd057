"""The seats and the middle of the table, in play and in a replay."""

from typing import Any

from games.display.hand import hand_of
from games.display.seats import ShownSeat, around
from games.display.turns import turns
from games.engine import DRAW, View
from games.models import Match


def tabletop(
    match: Match, view: View[Any], everyone: list[ShownSeat], near: int | None, *, face_up: bool
) -> dict[str, Any]:
    """Return the context that play and a replay share: the seats, the centre and the hand.

    `near` is the number of the seat to draw nearest.
    """
    told = turns(view, everyone)
    return around(everyone, near, open_hands=face_up)._asdict() | {
        "view": view,
        "rules": view.rules,
        "scoring": view.rules.scoring if match.keeps_score else "",
        "face_up": face_up,
        "scrolls": False,  # a name that is missing costs a template more than ten that are there
        "centre_template": f"games/engine/{match.game}/centre.html",
        "stock": view.stock,
        "may_draw": DRAW in view.legal,
        "turns": told,
        "mover": told.mover,
        "hand": hand_of(view),
    }
