"""All that differs between the ways to hold an event."""

# ruff: noqa: B027 (a way overrides only the steps that it has a part in)

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random
from typing import ClassVar

from django.db.models import Q
from django_stubs_ext import StrOrPromise

from games.models import Seat
from games.tables.assigned import Occupant
from tournaments.formats.programme import Programme, Step, Wait
from tournaments.formats.tables import Draw
from tournaments.formats.wishes import Wishes
from tournaments.models import Action, Assignment, Entrant, Event, EventTable, Outcome, Stage

EVENT_FEED, DESK_FEED, ROOM_FEED, SEAT_FEED, PAD_FEED = "event", "desk", "room", "seat", "pad"

# Each new table, not yet saved, with those who are to play there. A bye or a forfeit has nobody.
NewSeating = Sequence[tuple[EventTable, list[Occupant]]]


class EventMode(ABC):
    """How one event is held. A method that changes the event needs its lock."""

    feeds: ClassVar[Sequence[str]]  # the live pages that are told of each change
    fixed_settings: ClassVar[Mapping[str, object]] = {}  # whatever the form said
    usual_settings: ClassVar[Mapping[str, object]] = {}  # in place of the model's defaults
    usual_deals = 4  # a fixed number, so that tables end together
    more_time_action = Action.MORE_TIME

    match_title: ClassVar[StrOrPromise]  # of a bracket's table, from `match` and `table`

    # Each extends the template of the same name in `tournaments/events/`.
    heading_template: ClassVar[str]
    you_template: ClassVar[str]
    desk_template: ClassVar[str]
    entrant_template = "tournaments/events/entrant.html"
    standings_template = "tournaments/events/standings.html"
    clock_template = ""  # if its page counts down

    calls_to_tables = True  # by their numbers, as people are wanted there at once
    welcomes_late_entries = False  # so that the club's page offers one
    lasts_days = False  # so that on the club's page it gives way to one that does not

    has_venue = False  # and so who is coming is for members to know

    # The parts of `events.room` that are open to it, with their pages.
    takes_names = False  # the door, and imported lists
    seated_by_hand = False  # drafts, wishes and the round's clock
    scored_by_hand = False  # slips, and reports from phones

    def __init__(self, event: Event) -> None:
        self.event = event

    def faults(self) -> dict[str, str]:
        """Return why the event's settings cannot be held this way, by the setting at fault."""
        return {}

    # Entering

    @property
    def fewest_starters(self) -> int:
        return 2

    @property
    def own_bots(self) -> int:
        """How many bots enter by themselves at the start, as far as there is room."""
        return 0

    @property
    def seats_again(self) -> bool:
        """Whether somebody who came back now could still get a table."""
        return self.event.is_under_way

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

    def sat_out(self, entrant: Entrant) -> None:
        """Do whatever more follows when somebody sits out."""

    # Seating

    @property
    def is_in_step(self) -> bool:
        """Whether each round waits for the one before, so that pages show one at a time."""
        return True

    @property
    def programme_class(self) -> type[Programme]:
        return Programme

    @property
    def is_left_to_sweeps(self) -> bool:
        """Whether its steps and pages follow only every two seconds, and not at each change."""
        return False

    def wait(self) -> Wait | None:
        """Return the wait, if it is plain without reading every table that nothing can be done."""
        open_ = self.event.tables.filter(Q(outcome=Outcome.PENDING) | Q(published=False))
        return Wait() if not self.event.seeds and open_.exists() else None

    def next_step(self, programme: Programme, chance: Random) -> Step | None:
        """Return what is to be done next, or None for nothing. No lock is held."""
        return programme.next_step(chance)

    def before_step(self) -> None:
        """Tidy up before a step is taken."""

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

    def missed_table(self, assignment: Assignment) -> None:
        """Deal with somebody whose match went ahead without them, or was called off."""

    def walked_off(self, assignment: Assignment, seat: Seat) -> None:
        """Deal with somebody who resigned a match, or was away at its end."""

    @abstractmethod
    def wishes(self) -> Wishes:
        """Return what the organiser has asked of the seating."""

    @property
    @abstractmethod
    def settled_plan(self) -> Sequence[Draw]:
        """The rounds to come that will be seated as planned, unless somebody comes or goes."""

    # Time

    @property
    def turn_seconds(self) -> int:
        return self.event.turn_seconds

    @property
    def expected_length(self) -> timedelta:
        """Roughly how long it takes from its start."""
        return timedelta(hours=2)

    @property
    def sitting(self) -> timedelta:
        """How long to keep free for it in a calendar."""
        return self.expected_length

    def start(self) -> None:
        """Set whatever runs from the start."""

    def pause(self) -> None:
        """Stop the deadlines of the open tables."""

    def resume(self) -> None:
        """Set the deadlines of the open tables going again."""

    def call_time(self) -> None:
        """Stop the event's clock for good."""
        self.event.clock_ends_at = None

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
