"""All that differs between the ways to hold an event."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import ClassVar

from django_stubs_ext import StrOrPromise

from games.tables.assigned import Occupant
from tournaments.formats.programme import Programme
from tournaments.formats.tables import Draw
from tournaments.formats.wishes import Wishes
from tournaments.models import Entrant, Event, EventTable, Stage

EVENT_FEED, DESK_FEED, ROOM_FEED, SEAT_FEED, PAD_FEED = "event", "desk", "room", "seat", "pad"

# Each new table, not yet saved, with those who are to play there. A bye or a forfeit has nobody.
NewSeating = Sequence[tuple[EventTable, list[Occupant]]]


class EventMode(ABC):
    """How one event is held. A method that changes the event needs its lock."""

    feeds: ClassVar[Sequence[str]]  # the live pages that are told of each change
    fixed_settings: ClassVar[Mapping[str, object]] = {}  # whatever the form said

    match_title: ClassVar[StrOrPromise]  # of a bracket's table, from `match` and `table`

    # Each extends the template of the same name in `tournaments/events/`.
    heading_template: ClassVar[str]
    you_template: ClassVar[str]
    desk_template: ClassVar[str]

    has_venue = False  # and so who is coming is for members to know

    # The parts of `events.room` that are open to it, with their pages.
    takes_names = False  # the door, and imported lists
    seated_by_hand = False  # drafts, wishes and the round's clock
    scored_by_hand = False  # slips, and reports from phones

    def __init__(self, event: Event) -> None:
        self.event = event

    # Entering

    @property
    def takes_entries(self) -> bool:
        """Whether somebody can enter now, before the start or late."""
        event = self.event
        late = event.is_under_way and not event.seeds and self.can_seat_late_entry
        return event.stage == Stage.OPEN or late

    @property
    @abstractmethod
    def can_seat_late_entry(self) -> bool:
        """Whether somebody who entered during the rounds could still get a table."""

    @property
    @abstractmethod
    def needs_check_in(self) -> bool:
        """Whether it starts without those who have not checked in."""

    @abstractmethod
    def check_takes_bots(self) -> None:
        """Raise a `Refusal` if bots cannot enter."""

    # Seating

    @abstractmethod
    def prepare_tables(self, seating: NewSeating) -> None:
        """Make new tables ready to be saved."""

    @abstractmethod
    def discard_draft(self) -> None:
        """Delete any tables that are not published, for the next step to draw them again."""

    @abstractmethod
    def release_seat(self, table: EventTable, leaver: Entrant) -> bool:
        """Stop an open table from waiting for somebody who has withdrawn.

        Return whether they forfeit it. If play has begun, they get a result like the others.
        """

    @abstractmethod
    def wishes(self) -> Wishes:
        """Return what the organiser has asked of the seating."""

    @property
    @abstractmethod
    def settled_plan(self) -> Sequence[Draw]:
        """The rounds to come that will be seated as planned, unless somebody comes or goes."""

    # Time

    @property
    def expected_length(self) -> timedelta:
        """Roughly how long it takes from its start, as for a calendar."""
        return timedelta(hours=2)

    @abstractmethod
    def give_time(self, more: timedelta) -> bool:
        """Put off the deadline that is running. Return False if there is none."""

    @abstractmethod
    def last_call(self) -> datetime | None:
        """Return when to end, now that too few are left, or None to end at once."""

    @abstractmethod
    def is_stalled(self, programme: Programme) -> bool:
        """Return whether the page should say that the next round waits for those who sit out."""

    # Words

    @abstractmethod
    def terms(self) -> list[str]:
        """Return the sentences that tell entrants how the event is held."""

    @abstractmethod
    def clock_terms(self) -> list[str]:
        """Return the sentences about the time for a turn."""
