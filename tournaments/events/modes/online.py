"""An event whose matches are played on the site."""

from collections.abc import Sequence, Set
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.display.words import clock_rule
from games.models import Kind
from games.models.titles import duration
from games.tables import assigned
from tournaments.events.log import log
from tournaments.events.modes.base import EVENT_FEED, EventMode, NewSeating
from tournaments.formats.programme import Programme
from tournaments.formats.tables import Draw
from tournaments.formats.wishes import Wishes
from tournaments.models import Action, Assignment, Entrant, EventTable, Presence, Stage


class Online(EventMode):
    """Each table opens at once as a match, and waits a while for its players to come."""

    feeds = (EVENT_FEED,)
    match_title = gettext_lazy("Match %(match)s")
    heading_template = "tournaments/events/online/heading.html"
    you_template = "tournaments/events/online/you.html"
    desk_template = "tournaments/events/online/desk.html"
    table_kind = Kind.TOURNAMENT

    @property
    def grace(self) -> timedelta:
        """How long it waits for somebody to come."""
        return timedelta(seconds=self.event.grace_seconds)

    @property
    def can_seat_late_entry(self) -> bool:
        event = self.event
        return not event.setup.counts_rounds or event.round_number < event.rounds

    @property
    def needs_check_in(self) -> bool:
        return self.event.check_in

    def check_takes_bots(self) -> None:
        pass

    def prepare_tables(self, seating: NewSeating) -> None:
        """Open a match for each table that has players."""
        event, to_play = self.event, [(table, players) for table, players in seating if players]
        matches = assigned.open_tables(
            [occupants for _table, occupants in to_play],
            event.options,
            self.grace,
            public=event.club.public,
            rated=event.rated,
            kind=self.table_kind,
            untold=self.untold(),
            turn_seconds=self.turn_seconds,
            event_url=event.get_absolute_url(),
        )
        for (table, _occupants), match in zip(to_play, matches, strict=True):
            table.match = match

    def untold(self) -> Set[int]:
        """Return the ids of the players who need no news of a new table."""
        return frozenset()

    def discard_draft(self) -> None:
        pass  # every table is published as it is seated

    def release_seat(self, table: EventTable, leaver: Entrant) -> bool:
        """Free their seat, or after the deal resign it."""
        return bool(table.match and assigned.remove_occupant(table.match.code, leaver.occupant))

    def missed_table(self, assignment: Assignment) -> None:
        """Withdraw them, so that nobody waits for them again."""
        entered = self.event.entrants.filter(pk=assignment.entrant_id, presence=Presence.IN)
        if entered.update(presence=Presence.OUT):
            log(self.event, Action.NO_SHOW, entrant=assignment.entrant, round=assignment.round)

    def wishes(self) -> Wishes:
        return Wishes()

    @property
    def settled_plan(self) -> Sequence[Draw]:
        return list(self.event.planned)

    def pause(self) -> None:
        for match in self.event.open_match_codes():
            left = assigned.extend_deadline(match, None)
            self.event.tables.filter(match__code=match).update(time_left=left)

    def resume(self) -> None:
        """Give each waiting table at least its full time again."""
        left = dict(self.event.tables.filter(outcome="").values_list("match__code", "time_left"))
        for match in self.event.open_match_codes():
            assigned.extend_deadline(match, max(self.grace, left[match] or self.grace))

    def give_time(self, more: timedelta) -> bool:
        """Give the tables that are waiting for somebody longer to wait."""
        left = [assigned.extend_deadline(match, more) for match in self.event.open_match_codes()]
        return any(time is not None for time in left)

    def last_call(self) -> datetime | None:
        return timezone.now() + self.grace

    def is_stalled(self, programme: Programme) -> bool:
        in_rounds = self.event.stage == Stage.RUNNING and not self.event.seeds
        return in_rounds and len(programme.present) < 2 and not programme.is_mid_round

    def terms(self) -> list[str]:
        rated = [_("Matches without a bot are rated.")] if self.event.rated else []
        return [*self.attendance_terms(), *rated]

    def attendance_terms(self) -> list[str]:
        """Return the sentences about coming to a table, and staying there."""
        message = _("Come to your table within %(time)s, or you forfeit and are withdrawn.")
        return [message % {"time": duration(self.event.grace_seconds)}]

    def clock_terms(self) -> list[str]:
        return clock_rule(self.turn_seconds)
