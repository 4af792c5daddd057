"""The table as the API gives it to a bot account's program."""

from typing import Any

from accounts.circles import Circle
from games.models import Match, naming


def table_for_program(match: Match, player_id: int | None) -> dict[str, Any]:
    """Return the table as this player may see it, in the shape of the API's `TableState`."""
    seat = match.seat_of(player_id)
    circle = match.circles.setdefault(player_id, Circle(player_id))  # a bot account is no child's
    own = seat.number if seat and not seat.left_at else None
    return {
        "code": match.code,
        "status": match.status,
        "version": match.version,
        "round": match.round_number,
        "seat": seat and seat.number,
        "left": own is None,
        "players": naming.seat_names(match, circle),
        "places": [other.place for other in match.seated] if match.finished_at else None,
        "view": match.view_from(own).to_json() if match.round_number else None,
    }
