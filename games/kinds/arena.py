"""The table of an arena, where one follows another."""

from datetime import timedelta
from urllib.parse import urlencode

from django.urls import resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.kinds.tournament import TournamentTable
from games.models import Match

JUST_NOW = timedelta(minutes=1)  # after which a finished table is history, and leads to no other


class ArenaTable(TournamentTable):
    """A tournament's table that waits little for anybody, since its players have more to play."""

    arrives_by_itself = True
    misses_before_away = 1
    away_counts_as_left = True
    has_daily_limit = True  # two people can meet here all evening
    leaving_note = _("You are placed last, and get no new table until you press Play again.")

    def line_up(self, match: Match) -> None:
        """Send the bots away if no person has come, so that the table is called off."""
        if not any(seat.ready for seat in match.people):
            for seat in match.seated:
                seat.ready = False
        super().line_up(match)

    def pause_url(self, match: Match) -> str:
        if match.finished_at and match.finished_at < timezone.now() - JUST_NOW:
            return ""
        address = reverse("event-sit-out", kwargs=resolve(match.event_url).kwargs)
        return f"{address}?{urlencode({'next': match.event_url})}"
