"""The match, which is also the table at which it is played, and the choices of its fields."""

import secrets
from copy import copy
from datetime import datetime
from typing import TYPE_CHECKING, Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.circles import Circle
from accounts.models import Player
from games import engine
from games.engine.shuffle import seal_of
from games.engine.snapshot import from_snapshot, to_snapshot
from games.models.daily import DailyDeal
from games.models.holiday import Holiday

if TYPE_CHECKING:
    from games.models.round import Round
    from games.models.seat import Seat

SLOW_SECONDS = 24 * 60 * 60


def is_slow(turn_seconds: int | None) -> bool:
    """Return whether a clock is so long that people close the page between turns."""
    return (turn_seconds or 0) >= SLOW_SECONDS


def new_code() -> str:
    """Return a random code for an address.

    The link is the invitation, so it must not be guessable. It has no vowels, so it spells no
    words.
    """
    # The link is the invitation, so it must not be guessable. No vowels, so it spells no words.
    return "".join(secrets.choice("bcdfghjkmnpqrstvwxz23456789") for _ in range(12))


def new_seed() -> str:
    """Return a random seed for a match's shuffles."""
    return secrets.token_hex(32)


class Status(models.TextChoices):
    """How far a match has got."""

    WAITING = "waiting", _("Waiting for players")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    VOID = "void", _("Called off")  # an assigned table at which no card was dealt


def new_join_code() -> str:
    """Return six random digits, for typing in to find a waiting table."""
    return str(secrets.randbelow(900_000) + 100_000)


class Kind(models.TextChoices):
    """The stored name of a kind of table. `games.kinds` has each one's behaviour."""

    CASUAL = "casual"
    DAILY = "daily"
    QUICK_MATCH = "quick"
    LESSON = "lesson"
    LADDER = "ladder"
    TOURNAMENT = "tournament"
    FRIENDLY = "friendly"  # of a class
    ARENA = "arena"
    OVER_DAYS = "over_days"  # of a tournament


class Pace(models.TextChoices):
    """How quickly bots move and deals follow one another."""

    SLOW = "slow", _("Slow")
    NORMAL = "normal", _("Normal")
    FAST = "fast", _("Fast")


class Ending(models.TextChoices):
    """Why a match was cut short."""

    RESIGNED = "resigned"
    ABANDONED = "abandoned"


class Match(models.Model):
    """A table, from its first seat to its final score. Change it only inside `locked_match`."""

    code = models.CharField(max_length=12, unique=True, default=new_code)
    game = models.CharField(max_length=16)
    # While waiting, only what the host chose, since defaults depend on how many sit down.
    options = models.JSONField()
    size = models.PositiveSmallIntegerField()
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    ended = models.CharField(max_length=9, choices=Ending, blank=True)
    version = models.PositiveIntegerField(default=1)
    # The version at which the cards last moved. Table talk since then makes no move stale.
    position_version = models.PositiveIntegerField(default=1)

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.CASUAL)
    public = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    # Opened before ratings had limits: it needs no clock, and counts in full unless abandoned.
    old_terms = models.BooleanField(default=False)
    assisted = models.BooleanField(default=False)  # somebody took a hint
    # Scored on the pad. It has rounds but no packs or moves, and is stored only once it is over.
    real_cards = models.BooleanField(default=False)
    event_url = models.CharField(max_length=100, blank=True)  # the page of its event, if any
    join_code = models.CharField(max_length=6, unique=True, null=True)  # noqa: DJ001 (while waiting)
    starts_when_full = models.BooleanField(default=False)
    turn_seconds = models.PositiveIntegerField(null=True)
    # Whether its event has paused, so that a turn has no deadline.
    clock_stopped = models.BooleanField(default=False, db_default=False)
    # Whether a person's only legal move is made for them, as soon as their turn comes.
    plays_forced = models.BooleanField(default=False, db_default=False)
    pace = models.CharField(max_length=6, choices=Pace, default=Pace.NORMAL)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    removed = models.ManyToManyField(Player, related_name="+")  # by the host, while it waits

    # These two give away every hidden card.
    seed = models.CharField(max_length=64, unique=True, default=new_seed)
    snapshot = models.JSONField(null=True)
    # The day whose secret deals the cards in place of `seed`, at a daily deal's table.
    daily_deal = models.ForeignKey(
        DailyDeal, models.PROTECT, null=True, related_name="+", db_index=False
    )

    round_number = models.PositiveIntegerField(default=0)
    # When the table next goes on by itself: a deal, a bot's move or a clock running out.
    due_at = models.DateTimeField(null=True)
    on_clock = models.BooleanField(default=False)  # whether that is a person's deadline

    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    listed_at = models.DateTimeField(null=True)  # when its line in the lobby last changed
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    # Whether the ratings or its event have yet to take it in, which the task `settle` sees to.
    unsettled = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="match_due"),
            models.Index(fields=["listed_at"], condition=Q(public=True), name="match_listed"),
            models.Index(fields=["status", "id"], condition=Q(finished_at=None), name="match_open"),
            models.Index(
                fields=["finished_at"], condition=Q(unsettled=True), name="match_unsettled"
            ),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(size__range=(2, 12)), name="match_seats_2_to_12"),
            models.CheckConstraint(
                condition=Q(status="waiting", started_at=None, finished_at=None)
                | Q(status="playing", started_at__isnull=False, finished_at=None)
                | Q(status__in=["finished", "void"], finished_at__isnull=False, due_at=None),
                name="match_times_fit_status",
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @cached_property
    def rules(self) -> engine.Rules:
        """The rules for this table's game, options and size."""
        return engine.read_rules({"game": self.game, **self.options}, self.size)

    @property
    def seal(self) -> str:
        """The hash of the seed, which may be shown before play."""
        return seal_of(self.dealing_seed)

    @property
    def dealing_seed(self) -> str:
        """The seed that the cards follow from: the match's own, or its day's."""
        return self.daily_deal.secret if self.daily_deal else self.seed

    @property
    def shuffler(self) -> engine.Shuffler:
        """The source of every deal, made from the seed and the seats' contributions."""
        return engine.Shuffler(
            self.dealing_seed,
            (seat.shuffle_contribution for seat in self.seated if seat.shuffle_contribution),
        )

    @cached_property
    def state(self) -> engine.State[Any]:
        """The current round, hidden cards included."""
        assert self.snapshot is not None, "nothing is dealt yet"
        return from_snapshot(self.rules, self.snapshot)

    def set_state(self, state: engine.State[Any]) -> None:
        """Make `state` the current round, and its snapshot the one to be saved."""
        self.state, self.snapshot = state, to_snapshot(state)

    @cached_property
    def seated(self) -> list["Seat"]:
        """The seats in order. Once play starts, a seat's number is its index here.

        `with_seats` fills this for many matches at once.
        """
        return list(self.seats.select_related("player", "device_owner"))

    @cached_property
    def latest_round(self) -> "Round":
        """The round that is being played, or has just ended."""
        return self.rounds.get(number=self.round_number)

    @cached_property
    def circles(self) -> dict[int | None, Circle]:
        """Whom each of the table's live viewers knows. Copies share it, so a move asks nothing."""
        return {}

    @cached_property
    def holidays(self) -> dict[int, datetime]:
        """When the holiday ends, by the id of each of its players who is on one."""
        ids = {pk for seat in self.seated for pk in seat.player_ids}
        current = Holiday.objects.current().filter(player__in=ids).order_by("ends_at")
        return dict(current.values_list("player", "ends_at"))

    @cached_property
    def trophies_won(self) -> set[tuple[int | None, str]]:
        """The player's id and the key of each trophy first won here. Ask only once it is over."""
        return set(self.trophies.values_list("player", "key"))

    def copy(self) -> Self:
        """Return a twin with its own seats and round, which can change while this is shown."""
        twin = copy(self)
        twin.options, twin.seated = dict(self.options), [copy(seat) for seat in self.seated]
        for seat in twin.seated:
            seat.match = twin
        if "latest_round" in vars(self):
            twin.latest_round = copy(self.latest_round)
            twin.latest_round.match = twin
        return twin

    def seat_of(self, player_id: int | None) -> "Seat | None":
        """Return the seat in which this player sits, if any."""
        seats = (seat for seat in self.seated if seat.player_id == player_id)
        return next(seats, None) if player_id else None

    def held_by(self, player_id: int | None) -> list["Seat"]:
        """Return the player's own seat, and those of others who share their device."""
        seats = self.seated if player_id else []
        return [seat for seat in seats if player_id in (seat.player_id, seat.device_owner_id)]

    def concerns(self, player_id: int | None) -> bool:
        """Return whether a player holds a seat here, or is the guardian of a child who does."""
        guardians = [pk for seat in self.seated if seat.player for pk in seat.player.guardian_ids]
        return player_id in guardians or bool(self.held_by(player_id))

    @property
    def people(self) -> list["Seat"]:
        """The seats that a player answers for: all but the site's own bots."""
        return [seat for seat in self.seated if seat.holder_id]

    @property
    def leavers(self) -> list[int]:
        """The numbers of the seats that resigned, the earliest first."""
        left = sorted((seat.left_at, seat.number) for seat in self.seated if seat.left_at)
        return [number for _, number in left]

    @property
    def is_strictly_rated(self) -> bool:
        """Whether it is rated with the daily limits, and with being away counted as leaving."""
        return self.rated and not self.old_terms

    @property
    def is_slow(self) -> bool:
        """Whether it is played over days, so that people close the page between turns."""
        return is_slow(self.turn_seconds)

    @property
    def keeps_what_is_missed(self) -> bool:
        """Whether turns, score sheets and phrases wait for somebody who is not looking.

        People on different devices may also play over days with no clock at all.
        """
        if self.turn_seconds:
            return self.is_slow
        return len({seat.holder_id for seat in self.people}) > 1

    @property
    def free_seats(self) -> int:
        return self.size - len(self.seated)

    @property
    def totals(self) -> list[int]:
        return [seat.total for seat in self.seated]

    @property
    def between_rounds(self) -> bool:
        """Whether a round is over and the next has yet to be dealt."""
        return self.status == Status.PLAYING and self.state.turn is None

    @property
    def keeps_score(self) -> bool:
        """Whether there are totals worth showing. A quick game has none, unless it was drawn."""
        if self.real_cards and not self.round_number:  # only its places were entered
            return False
        return not self.rules.is_quick or self.round_number > 1 or self.between_rounds

    def view_from(self, seat: int | None) -> engine.View[Any]:
        """Return what the seat of this number may see, or with None what a spectator may."""
        return engine.view_of(self.state, seat, self.totals)
