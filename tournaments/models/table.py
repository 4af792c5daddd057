"""An event's tables."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import Match
from tournaments.formats.catalogue import FORMATS
from tournaments.models.event import Event


class Outcome(models.TextChoices):
    """How a table got its result, if it has one."""

    PENDING = "", _("Playing")
    PLAYED = "played", _("Played")
    BYE = "bye", _("Bye")
    FORFEIT = "forfeit", _("Forfeit")
    AWARDED = "awarded", _("Awarded")


class EventTable(models.Model):
    """One table of one round of an event, with its match if it has one.

    Its result is the event's own: a match that was stopped and awarded stays as it was.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()  # a bracket's go on from the last before it
    number = models.PositiveSmallIntegerField()
    slot = models.CharField(max_length=20, blank=True)  # in the bracket
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="+")
    published = models.BooleanField(default=True)  # in a room, a table starts as a draft
    sheet = models.JSONField(null=True)  # in a room: the scores that were confirmed
    # Who went on from it, the best first, if the bracket kept its course past a correction.
    went_on = models.JSONField(null=True)
    time_left = models.DurationField(null=True)  # for coming to it, while the event is paused
    outcome = models.CharField(max_length=7, choices=Outcome, blank=True)

    class Meta:
        db_table = "tournaments_table"
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "round", "number"], name="table_seated_once"),
            models.UniqueConstraint(
                fields=["event", "slot"], condition=~Q(slot=""), name="slot_seated_once"
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"

    @property
    def match_number(self) -> int | None:
        """Its number in a bracket or an arena, where a table is called a match."""
        if self.slot:
            return self.event.match_numbers.get(self.slot)
        return self.round if FORMATS[self.event.format].is_timed else None
