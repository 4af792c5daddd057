"""The table at which strangers meet."""

from datetime import timedelta

from games.kinds.base import TableKind
from games.models import Match


class QuickMatch(TableKind):
    """A table that fills with whoever asks for its game.

    Nobody is in charge, and it is rated only while everybody at it can be.
    """

    has_host = False
    fills_itself = True
    insists_on_rating = False
    seat_timeout = timedelta(minutes=1)

    def may_add_bots(self, match: Match, player_id: int | None) -> bool:
        """Let anybody who is seated stop the wait."""
        return bool(match.held_by(player_id))

    def seat_freed(self, match: Match) -> None:
        """Tidy the table, and take the bots away once the last person has left."""
        if not match.people:  # the bots go too, since the next to come asked for people
            match.seats.all().delete()
            match.seated.clear()
        super().seat_freed(match)
