"""Whose column is whose, so that typed figures follow their players when a table changes."""

import re
from collections.abc import Sequence

from django.http import QueryDict

from games.pad.sheet import checksum

BY_SEAT = re.compile(r"(hand|place|deal-[0-9]{1,3})-([0-9]{1,2})")


def lineup_of(names: Sequence[str]) -> str:
    """Return a checksum for each player in seat order, with dashes between. Namesakes differ."""
    return "-".join(checksum((name, names[:seat].count(name))) for seat, name in enumerate(names))


def reseated(data: QueryDict, lineup: str) -> QueryDict:
    """Return a posted form with each player's figures under their seat in `lineup`."""
    old, new = data.get("lineup", lineup).split("-"), lineup.split("-")
    if old == new:
        return data
    # A seat with a new name keeps its figures, since that may be the same player.
    moves = {str(n): str(n) for n, one in enumerate(new) if one not in old}
    moves |= {str(old.index(one)): str(n) for n, one in enumerate(new) if one in old}
    moved = QueryDict(mutable=True)
    for key, values in data.lists():
        if not (field := BY_SEAT.fullmatch(key)):
            moved.setlist(key, values)
        elif field[2] in moves:
            moved.setlist(f"{field[1]}-{moves[field[2]]}", values)
    moved.setlist("boom", [moves[seat] for seat in data.getlist("boom") if seat in moves])
    return moved
