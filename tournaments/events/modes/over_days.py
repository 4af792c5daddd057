"""An event whose players need never be on the site together."""

from collections.abc import Mapping
from datetime import timedelta
from typing import ClassVar

from django.utils.translation import gettext as _

from games.models import Kind
from games.models.match import SLOW_SECONDS
from games.tables import assigned
from tournaments.events.modes.online import Online
from tournaments.formats.catalogue import RoundRobin
from tournaments.formats.length import expected_days
from tournaments.formats.programme import Programme, Wait
from tournaments.formats.side_by_side import MOST_AT_ONCE, SideBySide
from tournaments.models import Action, Assignment
from tournaments.models.entrant import HOLDING_A_PLACE

A_FAMILY = 8  # entrants, for an estimate before more than one has entered


class OverDays(Online):
    """Each table is dealt at once, with a clock of a day or more."""

    fixed_settings = {"check_in": False}
    usual_settings: ClassVar[Mapping[str, object]] = {
        "format": RoundRobin.name,
        "table_size": 2,
        "rounds": 3,
        "turn_seconds": SLOW_SECONDS,
    }
    usual_deals = 1  # which takes days as it is
    more_time_action = Action.LONGER_TURNS
    heading_template = "tournaments/events/over_days/heading.html"
    you_template = "tournaments/events/over_days/you.html"
    desk_template = "tournaments/events/over_days/desk.html"
    calls_to_tables = False
    lasts_days = True
    table_kind = Kind.OVER_DAYS

    @property
    def turn_seconds(self) -> int:
        return max(self.event.turn_seconds, SLOW_SECONDS)

    @property
    def grace(self) -> timedelta:
        return timedelta(seconds=self.turn_seconds)

    @property
    def needs_check_in(self) -> bool:
        return False

    @property
    def is_in_step(self) -> bool:
        return not self.event.setup.all_meet

    @property
    def programme_class(self) -> type[Programme]:
        return Programme if self.is_in_step else SideBySide

    def wait(self) -> Wait | None:
        return super().wait() if self.is_in_step else None

    def missed_table(self, assignment: Assignment) -> None:
        """Withdraw them, unless games run side by side: they may yet come back to the others."""
        if self.is_in_step:
            super().missed_table(assignment)

    @property
    def expected_length(self) -> timedelta:
        """How long it takes with those who have entered, if each looks in once a day."""
        event = self.event
        entered = event.entrants.filter(presence__in=HOLDING_A_PLACE).count() if event.pk else 0
        days = expected_days(event.setup, event.rules, entered if entered > 1 else A_FAMILY)
        return timedelta(days=max(1, round(days)))

    @property
    def sitting(self) -> timedelta:
        return timedelta(minutes=15)  # to mark its start, and not fill weeks

    def pause(self) -> None:
        """Stop every clock. Moves can still be made."""
        for match in self.event.open_match_codes():
            assigned.stop_clock(match, stopped=True)

    def resume(self) -> None:
        for match in self.event.open_match_codes():
            assigned.stop_clock(match, stopped=False)

    def give_time(self, more: timedelta) -> bool:
        """Give whoever is to move at each table longer to."""
        given = [assigned.extend_turn(match, more) for match in self.event.open_match_codes()]
        return any(given)

    def attendance_terms(self) -> list[str]:
        at_once = _("All your games open at once, or %(n)d at a time if you have more.")
        return [
            _("It is played over days. Games start by themselves, and you are told of each turn."),
            _(
                "After two missed turns a bot keeps your seat. Unless you are back by the end of "
                "that game you are placed last, and if you never moved you forfeit it."
            ),
            _("Whoever forfeits is withdrawn.")
            if self.is_in_step
            else at_once % {"n": MOST_AT_ONCE},
        ]

    def clock_terms(self) -> list[str]:
        return [*super().clock_terms(), _("Your clock waits while you are on holiday.")]
