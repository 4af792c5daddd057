"""Those who have entered an event."""

import secrets

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import NAME_LENGTH
from games.models import BotLevel
from games.models.match import new_code
from games.tables.assigned import Occupant
from tournaments.models.club import Member, Role
from tournaments.models.event import Event
from tournaments.models.person import Person


class Presence(models.TextChoices):
    LISTED = "listed", _("On the waiting list")
    MISSED = "missed", _("Did not start")  # not checked in, or still on the waiting list
    IN = "in", _("Entered")
    RESTING = "resting", _("Sitting out")
    OUT = "out", _("Withdrawn")


TAKING_PART = [Presence.IN, Presence.RESTING, Presence.OUT]
HOLDING_A_PLACE = [Presence.IN, Presence.RESTING]
AWAY = [Presence.RESTING, Presence.OUT]

Who = tuple[int | None, int | None]  # the id of an account, or else of somebody on the roster


def new_lot() -> int:
    return secrets.randbelow(2**31)


class EntrantManager(models.Manager["Entrant"]):
    def with_names(self) -> "models.QuerySet[Entrant]":
        """Return the entrants, with the rows that their names come from, and `is_member`.

        That says whether their account still belongs to the club.
        """
        own = Member.objects.filter(club=OuterRef("event__club"), player=OuterRef("player"))
        is_member = Exists(own.filter(role__gte=Role.MEMBER))
        return self.select_related("player", "person").annotate(is_member=is_member)


class Entrant(models.Model):
    """A player, somebody on the club's roster, or a bot with a name."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="entries")
    person = models.ForeignKey(Person, models.RESTRICT, null=True, related_name="entries")
    key = models.CharField(max_length=12, unique=True, default=new_code)  # of their private link
    bot = models.CharField(max_length=16, choices=BotLevel, blank=True)
    label = models.CharField(max_length=NAME_LENGTH, blank=True)

    presence = models.CharField(max_length=7, choices=Presence, default=Presence.IN)
    checked_in = models.BooleanField(default=False)
    back_at = models.DateTimeField(null=True)  # when they last entered late, or came back
    seed = models.PositiveSmallIntegerField(null=True)  # given by hand
    lot = models.PositiveIntegerField(default=new_lot)  # the last tie-break

    place = models.PositiveSmallIntegerField(null=True)
    # For the club's leaderboard: 1 for playing, and 1 for each who played and is placed below.
    club_points = models.PositiveSmallIntegerField(default=0)

    objects = EntrantManager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["event", "player"], name="entered_once"),
            models.UniqueConstraint(fields=["event", "person"], name="person_entered_once"),
            models.CheckConstraint(
                condition=Q(player__isnull=False) | Q(person__isnull=False) | ~Q(label=""),
                name="entrant_has_a_name",
            ),
        ]

    def __str__(self) -> str:
        """Return their name as the organiser knows it."""
        return str(self.person or (self.player.name if self.player else self.label))

    def get_absolute_url(self) -> str:
        return reverse("seat", args=[self.key])

    @property
    def public_name(self) -> str:
        if self.person and not self.player:
            return self.person.public_name
        return self.player.name if self.player else self.label

    @property
    def is_child(self) -> bool:
        return any(one.is_child for one in (self.player, self.person) if one)

    @property
    def is_erased(self) -> bool:
        return self.player.is_deleted if self.player else not (self.person_id or self.bot)

    @property
    def occupant(self) -> Occupant:
        """Who takes their seat in a match."""
        return Occupant(
            self.player, self.bot, "" if self.player else self.public_name[:NAME_LENGTH]
        )
