"""What a viewer may know about who sits at a table.

Each function takes the viewer's id, and None for a stranger. Nothing is kept on the models, so one
match can be shown to many, and code that forgets its viewer shows too little.
"""

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from games.models import Match, RatingChange, Seat


def is_hidden(seat: "Seat", viewer_id: int | None) -> bool:
    """Return whether this is a private player at a public table where the viewer does not sit."""
    is_private = bool((player := seat.player) and player.is_private)
    return is_private and seat.match.public and not seat.match.held_by(viewer_id)


def seat_names(match: "Match", viewer_id: int | None) -> list[str]:
    """Return a name for each seat, in order. Namesakes are numbered, so that no two are alike."""
    seen, names = {_("You").casefold(): 1}, []  # "You" is what a table calls its viewer
    for seat in match.seated:
        name = _plain_name(seat, viewer_id)
        key = name.casefold()
        seen[key] = seen.get(key, 0) + 1
        names.append(f"{name} {seen[key]}" if seen[key] > 1 else name)
    return names


def seat_name(seat: "Seat", viewer_id: int | None) -> str:
    """Return one of `seat_names`. A seat that is no longer at the table has no number."""
    names = dict(zip(seat.match.seated, seat_names(seat.match, viewer_id), strict=True))
    return names[seat] if seat.pk and seat in names else _plain_name(seat, viewer_id)


def rating_change(seat: "Seat", viewer_id: int | None) -> "RatingChange | None":
    """Return what the match did to the seat's rating, unless its player is hidden.

    A run of ratings would tell which hidden seats were one player's.
    """
    return None if is_hidden(seat, viewer_id) else getattr(seat, "rating_change", None)


def _plain_name(seat: "Seat", viewer_id: int | None) -> str:
    if (player := seat.player) is None:
        return seat.label
    if is_hidden(seat, viewer_id) and not player.is_deleted:
        return _("Private player")
    return player.name
