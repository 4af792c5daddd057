"""An event: its settings, and how far it has got."""

import math
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.names import validate_name
from games import engine
from games.models.match import new_code
from tournaments.formats import knockout, programme
from tournaments.formats.catalogue import FINALES, FORMATS, Mixer
from tournaments.formats.standings import TIE_BREAKS
from tournaments.formats.tables import MOST_ENTRANTS
from tournaments.models.club import TEXT_LENGTH, TITLE_LENGTH, Club
from tournaments.models.season import Season
from tournaments.models.series import Series

CHECK_IN_OPENS = timedelta(hours=1)


def format_choices() -> list[tuple[str, StrOrPromise]]:
    """Return each format's name and title. As a function, a new format needs no migration."""
    return [(name, _(one.title)) for name, one in FORMATS.items()]


def finale_choices() -> list[tuple[str, StrOrPromise]]:
    finales = [(name, _(one.finale_title)) for name, one in FINALES.items()]
    return [("", _("No finale")), *finales]


class Seeding(models.TextChoices):
    RATING = "rating", _("By rating")
    LOT = "lot", _("By lot")
    HAND = "hand", _("By hand")


class Change(models.TextChoices):
    """What members are told has happened to a date."""

    TIME = "time"
    VENUE = "venue"
    CANCELLED = "cancelled"
    PUT_BACK = "put_back"


class Stage(models.TextChoices):
    OPEN = "open", _("Taking entries")
    RUNNING = "running", _("Under way")
    PAUSED = "paused", _("Paused")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


@lru_cache(32)  # every table of a bracket asks for its own
def _match_numbers(setup: programme.Setup, entrants: int) -> Mapping[str, int]:
    return knockout.match_numbers(setup.bracket(entrants), entrants) if entrants else {}


def usual_tie_breaks() -> list[str]:
    return list(TIE_BREAKS)


class Event(models.Model):
    """A tournament. Change it, and all that belongs to it, only inside `locked_event`."""

    code = models.CharField(max_length=12, unique=True, default=new_code)
    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    name = models.CharField(_("Name"), max_length=TITLE_LENGTH, validators=[validate_name])
    description = models.TextField(_("Description (optional)"), max_length=TEXT_LENGTH, blank=True)
    venue = models.CharField(_("Venue (optional)"), max_length=200, blank=True)
    venue_is_public = models.BooleanField(_("Show the venue to everybody"), default=False)
    stage = models.CharField(max_length=9, choices=Stage, default=Stage.OPEN)
    version = models.PositiveIntegerField(default=1)

    format = models.CharField(
        _("Format"), max_length=11, choices=format_choices, default=Mixer.name
    )
    table_size = models.PositiveSmallIntegerField(_("Players at a table"), default=4)
    rounds = models.PositiveSmallIntegerField(_("Rounds"), default=4)
    finale = models.CharField(
        _("After the rounds"), max_length=8, choices=finale_choices, blank=True
    )
    finalists = models.PositiveSmallIntegerField(_("For the top"), default=4)
    through = models.PositiveSmallIntegerField(_("How many of a table go through"), default=2)
    third_place = models.BooleanField(_("A match for third place, at tables of two"), default=False)
    seeding = models.CharField(_("Seeds"), max_length=6, choices=Seeding, default=Seeding.RATING)
    tie_breaks = models.JSONField(default=usual_tie_breaks)
    arena_minutes = models.PositiveSmallIntegerField(
        _("Minutes that it runs for"), default=45, db_default=45
    )
    arena_days = models.PositiveSmallIntegerField(  # in their place, over days
        _("Days that it runs for"), default=21, db_default=21
    )
    arena_bots = (
        models.PositiveSmallIntegerField(  # entered at the start, so on a series' dates too
            _("Bots to fill tables"), default=0, db_default=0
        )
    )

    # Only what the organiser chose, with `game`, since defaults depend on a table's size.
    options = models.JSONField()
    rated = models.BooleanField(_("Rated, at tables without a bot"), default=False)
    turn_seconds = models.PositiveIntegerField(_("Time for a turn"), default=60)
    grace_seconds = models.PositiveIntegerField(_("Time to come to a table"), default=5 * 60)

    season = models.ForeignKey(
        Season,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="events",
        verbose_name=_("Season"),
    )
    final_of = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="finals")
    childrens_prizes = models.BooleanField(_("A prize list for the children"), default=False)

    over_days = models.BooleanField(_("Over days"), default=False, db_default=False)
    in_room = models.BooleanField(_("In a room, with real cards"), default=False)
    round_minutes = models.PositiveSmallIntegerField(
        _("Minutes for a round (optional)"), null=True, blank=True
    )
    clock_ends_at = models.DateTimeField(null=True)  # a room's round, or a whole arena
    paused_at = models.DateTimeField(null=True)  # the round's clock stands at this time
    room_key = models.CharField(max_length=12, default=new_code)  # opens the projector's page

    cap = models.PositiveSmallIntegerField(_("Most entrants"), default=MOST_ENTRANTS)
    check_in = models.BooleanField(_("Entrants must check in"), default=False)
    starts_at = models.DateTimeField(_("Starts at (optional)"), null=True, blank=True)
    series = models.ForeignKey(Series, models.SET_NULL, null=True, related_name="events")
    # Which it stands for, even if it is moved. One that is dropped may lose it to another.
    series_date = models.DateField(null=True)
    # Cancelled by a change of its series, and so opened again if that is changed back.
    is_dropped = models.BooleanField(default=False)
    members_invited = models.BooleanField(default=False)
    last_change = models.PositiveIntegerField(default=0)  # counts those that members are told of
    change = models.CharField(max_length=9, choices=Change, blank=True)  # the last of them
    moved_from = models.DateTimeField(null=True)  # if that was of its time

    round_number = models.PositiveSmallIntegerField(default=0)  # the last seated, before a bracket
    planned = models.JSONField(default=list)  # a mixer's coming rounds, by entrant
    seeds = models.JSONField(default=list)  # the bracket's entrants, once it is drawn
    drafted_by_hand = models.BooleanField(default=False)  # the coming round's draft has a swap
    # Set by an upgrade, so that places which were published and brackets which were drawn stand.
    old_count = models.BooleanField(default=False)
    old_bracket = models.BooleanField(default=False)
    # When to see whether it can go on: `due_before_start`, or the moment of its last change.
    due_at = models.DateTimeField(null=True)
    # While a worker pairs its next round, when another may take that over.
    pairing_until = models.DateTimeField(null=True)
    # With too few left to go on, when it ends unless somebody comes back.
    last_call = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="event_due")
        ]
        constraints = [
            models.CheckConstraint(condition=Q(table_size__range=(2, 12)), name="event_table_size"),
            models.UniqueConstraint(fields=["series", "series_date"], name="date_made_once"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.code])

    def open_match_codes(self) -> list[str]:
        """Return the matches without a result, in the order to lock them in."""
        tables = self.tables.filter(outcome="").exclude(match=None).order_by("match")
        return list(tables.values_list("match__code", flat=True))

    def venue_for(self, *, member: bool) -> str:
        """Return the venue, unless it is for members and this is not one."""
        return self.venue if member or self.venue_is_public else ""

    @property
    def setup(self) -> programme.Setup:
        names = programme.Setup.__dataclass_fields__
        return programme.Setup(**{name: getattr(self, name) for name in names})

    @property
    def match_numbers(self) -> Mapping[str, int]:
        """The number of each of the bracket's matches, by its slot."""
        return _match_numbers(replace(self.setup, tie_breaks=()), len(self.seeds))

    @property
    def game(self) -> Any:
        return self.options["game"]

    @property
    def rules(self) -> engine.Rules:
        return engine.read_rules(self.options, self.table_size)

    @property
    def is_under_way(self) -> bool:
        return self.stage in (Stage.RUNNING, Stage.PAUSED)

    @property
    def takes_answers(self) -> bool:
        """Whether members are asked if they are coming, which takes a date."""
        return self.stage == Stage.OPEN and self.starts_at is not None

    @property
    def can_be_put_back(self) -> bool:
        """Whether it is a series' date that was skipped, and whose time is still to come."""
        is_skipped = self.stage == Stage.CANCELLED and self.series_date and not self.started_at
        return bool(is_skipped and self.starts_at and self.starts_at > timezone.now())

    @property
    def takes_byes(self) -> bool:
        return self.setup.counts_rounds and not self.seeds and not self.ended_at

    @property
    def is_checking_in(self) -> bool:
        soon = self.starts_at is None or self.starts_at - CHECK_IN_OPENS <= timezone.now()
        return self.check_in and self.stage == Stage.OPEN and soon

    @property
    def due_before_start(self) -> datetime | None:
        """When it is next due while it takes entries: as check-in opens, or else at its start."""
        if self.starts_at and self.check_in and not self.is_checking_in:
            return self.starts_at - CHECK_IN_OPENS
        return self.starts_at

    @property
    def clock_time(self) -> datetime:
        """The time now by the round's clock, which stands still during a pause."""
        return self.paused_at or timezone.now()

    @property
    def seconds_left(self) -> int | None:
        """The seconds on the round's or the arena's clock, if it is set."""
        ends = self.clock_ends_at
        return max(0, math.ceil((ends - self.clock_time).total_seconds())) if ends else None
