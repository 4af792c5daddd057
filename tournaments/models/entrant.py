import secrets

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import NAME_LENGTH
from games.arranged import Sitter
from games.models import BotLevel
from tournaments.models.event import Event


class Presence(models.TextChoices):
    LISTED = "listed", _("On the waiting list")
    MISSED = "missed", _("Did not start")  # not checked in, or still on the waiting list
    IN = "in", _("Entered")
    RESTING = "resting", _("Sitting out")
    OUT = "out", _("Withdrawn")


TAKING_PART = [Presence.IN, Presence.RESTING, Presence.OUT]
HOLDING_A_PLACE = [Presence.IN, Presence.RESTING]


def new_lot() -> int:
    return secrets.randbelow(2**31)


class Entrant(models.Model):
    """A player, or a bot with a name."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="entries")
    bot = models.CharField(max_length=16, choices=BotLevel, blank=True)
    label = models.CharField(max_length=NAME_LENGTH, blank=True)

    presence = models.CharField(max_length=7, choices=Presence, default=Presence.IN)
    checked_in = models.BooleanField(default=False)
    seed = models.PositiveSmallIntegerField(null=True)  # given by hand
    lot = models.PositiveIntegerField(default=new_lot)  # the last tie-break

    place = models.PositiveSmallIntegerField(null=True)
    # For the club's leaderboard: 1 for playing, and 1 for each who played and is placed below.
    club_points = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["event", "player"], name="entered_once"),
            models.CheckConstraint(
                condition=Q(player__isnull=False) | ~Q(label=""), name="entrant_has_a_name"
            ),
        ]

    def __str__(self) -> str:
        return self.player.name if self.player else self.label

    @property
    def sitter(self) -> Sitter:
        return Sitter(self.player, self.bot, self.label)
