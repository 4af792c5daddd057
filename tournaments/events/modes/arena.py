"""An event that runs for a set time, and seats each player again as soon as they finish."""

from collections.abc import Mapping, Set
from datetime import timedelta
from functools import cached_property
from random import Random
from typing import ClassVar

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Kind, Seat, Status
from games.models.titles import duration
from games.tables import assigned
from games.tables.refusals import Refusal
from tournaments.events.free_entrants import Whereabouts, blocks_among, whereabouts
from tournaments.events.log import log
from tournaments.events.modes.online import Online
from tournaments.events.modes.over_days import OverDays
from tournaments.formats import arena_seating
from tournaments.formats.arena import ArenaProgramme
from tournaments.formats.programme import FinalPlaces, NewRounds, Programme, Step, TimeUp, Wait
from tournaments.models import Action, Assignment, Entrant, EventTable, Outcome, Presence

MOST_MINUTES, MOST_DAYS, MOST_BOTS = 12 * 60, 90, 11
LONGEST_TURN = 2 * 60  # seconds, at one sitting
MOST_TABLES = 32_000  # as their numbers are stored in 15 bits
MANY_TABLES = 300  # from which it is too dear to read them all again after each
LOOKS = 10  # for a table, in the course of one patience


class Arena(Online):
    """Its clock is `Event.clock_ends_at`, which is cleared once time has been called."""

    fixed_settings = {"check_in": False}
    usual_settings: ClassVar[Mapping[str, object]] = {
        "table_size": 2,
        "turn_seconds": 30,
        "arena_bots": 1,  # for the odd one out
    }
    usual_deals = 1
    more_time_action = Action.LONGER
    you_template = "tournaments/events/arena/you.html"
    desk_template = "tournaments/events/arena/desk.html"
    entrant_template = "tournaments/events/arena/entrant.html"
    standings_template = "tournaments/events/arena/standings.html"
    clock_template = "tournaments/events/arena/clock.html"
    calls_to_tables = False
    welcomes_late_entries = True
    table_kind = Kind.ARENA

    rest = timedelta(seconds=arena_seating.REST)
    patience = timedelta(seconds=arena_seating.PATIENCE)
    longest = timedelta(minutes=MOST_MINUTES)

    def faults(self) -> dict[str, str]:
        if self.event.turn_seconds > LONGEST_TURN:
            message = _("An arena at one sitting needs a clock of %(time)s or less.")
            return {"turn_seconds": message % {"time": duration(LONGEST_TURN)}}
        return {}

    @property
    def grace(self) -> timedelta:
        return timedelta(seconds=30)

    @property
    def is_in_step(self) -> bool:
        return False

    # Entering

    @property
    def fewest_starters(self) -> int:
        return 0  # it stays open for those who come late

    @property
    def own_bots(self) -> int:
        return self.event.arena_bots

    @property
    def needs_check_in(self) -> bool:
        return False

    @property
    def seats_again(self) -> bool:
        event = self.event
        return event.is_under_way and bool(event.seconds_left) and event.round_number < MOST_TABLES

    @property
    def can_seat_late_entry(self) -> bool:
        return self.seats_again

    def sat_out(self, entrant: Entrant) -> None:
        """Take them from a table that opened just as they paused."""
        own = entrant.assignments.values("table")
        for table in self.event.tables.filter(pk__in=own, match__status=Status.WAITING):
            self._call_off(table)

    # Seating

    @property
    def programme_class(self) -> type[Programme]:
        return ArenaProgramme

    @property
    def is_left_to_sweeps(self) -> bool:
        return self.event.round_number > MANY_TABLES

    @cached_property
    def _whereabouts(self) -> Whereabouts:
        return whereabouts(self.event, self.rest)

    def wait(self) -> Wait | None:
        if not self.event.clock_ends_at:
            return super().wait()  # for the last tables to finish
        if not self.seats_again:
            return None
        return None if self._whereabouts.could_fill_a_table else self._until_next_look()

    def _until_next_look(self) -> Wait:
        """Return the wait until time alone can change anything. Any other change ends it."""
        assert self.event.clock_ends_at
        times = [self.event.clock_ends_at, *self._whereabouts.reading_until]
        if self._whereabouts.could_fill_a_table:
            times.append(timezone.now() + self.patience / LOOKS)
        return Wait(min(times))

    def next_step(self, programme: Programme, chance: Random) -> Step | None:
        if not self.event.clock_ends_at:
            return None if programme.is_mid_round else FinalPlaces(programme.places())
        if not self.seats_again:
            return TimeUp()
        where = self._whereabouts
        # Only the programme is checked again under the lock, so it has the last word.
        unseated = programme.present - programme.at_a_table
        ready = {pk: time for pk, time in where.waited.items() if pk in unseated}
        free = arena_seating.Free(
            waited={pk: time / self.patience for pk, time in ready.items()},
            bots=[pk for pk in where.bots if pk in unseated],
            coming=where.playing + len(where.reading_until),
            blocks=blocks_among(self.event, ready),
            reading=len(where.reading_until),
        )
        tables = arena_seating.seat(programme, free)
        return NewRounds([[table] for table in tables]) if tables else self._until_next_look()

    def untold(self) -> Set[int]:
        """Leave out whoever has had a table, as each leads on to the next."""
        here = self.event.entrants.filter(Exists(Assignment.objects.filter(entrant=OuterRef("pk"))))
        return set(here.exclude(player=None).values_list("player", flat=True))

    def release_seat(self, table: EventTable, leaver: Entrant) -> bool:
        """Call off their table, or after the deal resign their seat."""
        if not self._call_off(table):
            super().release_seat(table, leaver)
        return False

    def _call_off(self, table: EventTable) -> bool:
        """Delete a table if it has not been dealt, so that nobody gains or loses by it."""
        is_waiting = bool(table.match and assigned.call_off_waiting(table.match.code))
        if is_waiting:
            table.delete()
        return is_waiting

    def missed_table(self, assignment: Assignment) -> None:
        """Pause them. Bots that were left with nobody to play gain nothing by it."""
        self._pause(assignment)
        table = assignment.table
        if table.match and table.match.status == Status.VOID and not table.match.people:
            table.assignments.exclude(entrant__bot="").delete()

    def walked_off(self, assignment: Assignment, seat: Seat) -> None:
        back_at, went_at = assignment.entrant.back_at, seat.left_at
        if not (back_at and went_at and back_at > went_at):  # or they have asked to play again
            self._pause(assignment)

    def _pause(self, assignment: Assignment) -> None:
        entered = self.event.entrants.filter(pk=assignment.entrant_id, presence=Presence.IN)
        if entered.filter(bot="").update(presence=Presence.RESTING):
            log(self.event, Action.WALKED_OFF, entrant=assignment.entrant)

    def is_stalled(self, programme: Programme) -> bool:
        return False

    # Time

    @property
    def expected_length(self) -> timedelta:
        return timedelta(minutes=self.event.arena_minutes)

    def start(self) -> None:
        self.event.clock_ends_at = timezone.now() + self.expected_length

    def call_time(self) -> None:
        """Call off the tables that have not been dealt, too."""
        super().call_time()
        waiting = self.event.tables.filter(outcome=Outcome.PENDING, match__status=Status.WAITING)
        for table in waiting.select_related("match").order_by("match"):
            self._call_off(table)
        log(self.event, Action.TIME_CALLED)

    def give_time(self, more: timedelta) -> bool:
        """Make the arena longer, from now if its time was up."""
        now = timezone.now()
        ends_at = max(self.event.clock_ends_at or now, now) + more
        if ends_at > now + self.longest:
            longest = duration(round(self.longest.total_seconds()))
            raise Refusal(_("An arena can have %(time)s left at most.") % {"time": longest})
        self.event.clock_ends_at = ends_at
        return True

    # Words

    def attendance_terms(self) -> list[str]:
        message = _(
            "If you are not at your table within %(time)s, you forfeit it. If you leave it, or a "
            "bot has your seat at the end, you are placed last. Either way you are then paused."
        )
        return [
            _("When you finish you get a new table, with people near you in the standings."),
            message % {"time": duration(round(self.grace.total_seconds()))},
        ]


class ArenaOverDays(Arena, OverDays):
    """An arena of weeks, in which everybody has one slow game at a time."""

    # No bot: it moves at once, so whoever got it would play many games to the others' one.
    usual_settings = {
        name: OverDays.usual_settings[name] for name in ("table_size", "turn_seconds")
    }
    you_template = "tournaments/events/arena/over_days/you.html"
    desk_template = "tournaments/events/arena/over_days/desk.html"
    heading_template = "tournaments/events/arena/over_days/heading.html"
    table_kind = Kind.OVER_DAYS
    rest, patience, longest = timedelta(), timedelta(days=1), timedelta(days=MOST_DAYS)

    def faults(self) -> dict[str, str]:
        return {}

    @property
    def expected_length(self) -> timedelta:
        return timedelta(days=self.event.arena_days)

    def attendance_terms(self) -> list[str]:
        return [
            _("It is played over days. Games start by themselves, and you are told of each turn."),
            _("When you finish you get a new table, with people near you in the standings."),
            _(
                "After two missed turns a bot keeps your seat. Unless you are back by the end of "
                "that game you are placed last, and are paused."
            ),
        ]
