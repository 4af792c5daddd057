"""The table whose seats an event gives out."""

from dataclasses import replace

from django.utils import timezone

from games.kinds.base import TableKind
from games.models import Match, Seat, Status


class TournamentTable(TableKind):
    """A table that waits for its players until a deadline, and starts with those who came."""

    assigns_seats = True
    has_host = False
    seat_timeout = None
    gives_hints = False
    plays_on_without_people = True  # its bots have places to play for, and others are waiting
    pauses_for_holidays = False
    offers_rematch = False
    has_daily_limit = False
    belongs_to_event = True

    def awaits(self, seat: Seat) -> bool:
        return seat.match.status == Status.WAITING and not seat.ready

    def seat_freed(self, match: Match) -> None:
        """Leave the table as it is: nobody becomes its host."""

    def schedule_start(self, match: Match) -> None:
        """Start at once when everybody has come. Until then the deadline for coming stands."""
        if all(seat.ready for seat in match.seated):
            match.due_at, match.on_clock = timezone.now(), False

    def line_up(self, match: Match) -> None:
        """Take away the seats of those who did not come, and let the first of the rest lead."""
        came = [seat for seat in match.seated if seat.ready]
        match.unsettled, match.seated[:] = len(came) < match.size, came
        if len(came) > 1:
            # The seed picks the dealer, as at any table, so the seats turn to suit it.
            dealer = match.shuffler.dealer(replace(match.rules, players=len(came)), 1)
            match.seated[:] = came[-dealer - 1 :] + came[: -dealer - 1]
        match.seats.all().delete()  # one by one, the new numbers would clash with the old
        for number, seat in enumerate(match.seated):
            seat.number, seat.ready = number, False
        Seat.objects.bulk_create(match.seated)
