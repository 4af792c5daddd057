"""An event that is played in one room, with real cards."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.display.words import clock_rule
from games.tables.refusals import Refusal
from tournaments.events.modes.base import (
    DESK_FEED,
    EVENT_FEED,
    PAD_FEED,
    ROOM_FEED,
    SEAT_FEED,
    EventMode,
    NewSeating,
)
from tournaments.formats.programme import Programme
from tournaments.formats.tables import Draw
from tournaments.formats.wishes import Wishes
from tournaments.models import Entrant, EventTable, Outcome, Wish, WishKind


class InRoom(EventMode):
    """People are ticked in at the door, tables start as drafts, and scores are typed in."""

    feeds = (EVENT_FEED, DESK_FEED, ROOM_FEED, SEAT_FEED, PAD_FEED)
    fixed_settings = {"check_in": False, "rated": False, "over_days": False}
    match_title = gettext_lazy("Match %(match)s, table %(table)d")
    heading_template = "tournaments/events/room/heading.html"
    you_template = "tournaments/events/room/you.html"
    desk_template = "tournaments/events/room/desk.html"
    has_venue = takes_names = seated_by_hand = scored_by_hand = True

    def faults(self) -> dict[str, str]:
        if self.event.setup.main_format.is_timed:
            return {"format": _("An arena is played online. Choose another format for a room.")}
        return {}

    @property
    def can_seat_late_entry(self) -> bool:
        return True  # even in the last round, a table can take one more

    @property
    def needs_check_in(self) -> bool:
        return True

    def check_takes_bots(self) -> None:
        raise Refusal(_("Bots cannot hold real cards."))

    def before_step(self) -> None:
        if not self.event.tables.filter(outcome=Outcome.PENDING).exists():
            self.call_time()

    def prepare_tables(self, seating: NewSeating) -> None:
        """Make each table a draft, but for a bracket's that is already forfeited."""
        for table, occupants in seating:
            table.published = bool(table.slot and not occupants)

    def discard_draft(self) -> None:
        """Delete the draft, and plan it as the next round, so that a new draw starts from it."""
        event = self.event
        drafts = list(event.tables.filter(published=False).prefetch_related("assignments"))
        if drafts and not event.seeds:
            draw = [
                [assignment.entrant_id for assignment in table.assignments.all()]
                for table in drafts
            ]
            event.planned, event.round_number = [draw, *event.planned], event.round_number - 1
        event.tables.filter(published=False).delete()

    def release_seat(self, table: EventTable, leaver: Entrant) -> bool:
        return not table.reports.exists()  # scores that have been typed must not be lost

    def wishes(self) -> Wishes:
        wishes = list(Wish.objects.filter(entrant__event=self.event))
        apart, together = (
            [(one.entrant_id, one.other_id) for one in wishes if one.want == want and one.other_id]
            for want in (WishKind.APART, WishKind.TOGETHER)
        )
        return Wishes(apart, together, {one.entrant_id: one.table for one in wishes if one.table})

    @property
    def settled_plan(self) -> Sequence[Draw]:
        return []  # any round may yet be changed by hand

    def give_time(self, more: timedelta) -> bool:
        """Add to the round's clock, from now if time has been called."""
        if ends_at := self.event.clock_ends_at:
            self.event.clock_ends_at = max(ends_at, self.event.clock_time) + more
        return ends_at is not None

    def last_call(self) -> datetime | None:
        return None

    def is_stalled(self, programme: Programme) -> bool:
        return False

    def terms(self) -> list[str]:
        return [
            _("It is played in a room, with real cards."),
            _("When time is called, finish the deal and score as things stand."),
        ]

    def clock_terms(self) -> list[str]:
        return clock_rule(None)
