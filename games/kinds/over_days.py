"""The table of a tournament that is held over days."""

from games.kinds.tournament import TournamentTable
from games.models import Move, Seat


class OverDaysTable(TournamentTable):
    """A tournament's table that is dealt at once, and is then a slow game like any other."""

    waits_for_players = False
    pauses_for_holidays = True
    tells_every_turn = True  # the other entrants wait for its result
    away_counts_as_left = True  # or a bot could win the cup for somebody who never came

    def has_forfeited(self, seat: Seat) -> bool:
        """Return whether a person left or stayed away without ever making a move."""
        return self.has_walked_off(seat) and not Move.objects.filter(seat=seat, bot="").exists()
