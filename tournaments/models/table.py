from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import Match, Seat
from tournaments.models.entrant import Entrant
from tournaments.models.event import Event


class Outcome(models.TextChoices):
    PENDING = "", _("Playing")
    PLAYED = "played", _("Played")
    BYE = "bye", _("Bye")
    FORFEIT = "forfeit", _("Forfeit")
    AWARDED = "awarded", _("Awarded")


class EventTable(models.Model):
    """Its result is the event's own: a match that was stopped and awarded stays as it was."""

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


class Assignment(models.Model):
    """An entrant's place at an event's table, and how they did there."""

    table = models.ForeignKey(EventTable, models.CASCADE, related_name="assignments")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="assignments", db_index=False)
    round = models.PositiveSmallIntegerField()  # the table's, for the constraint
    number = models.PositiveSmallIntegerField()  # 0 leads
    seat = models.OneToOneField(Seat, models.SET_NULL, null=True, related_name="+")  # in a room
    absent = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(null=True)
    total = models.IntegerField(null=True)  # the match's own score
    points = models.IntegerField(default=0)  # card points, for the tie-break

    class Meta:
        db_table = "tournaments_chair"
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["entrant", "round"], name="one_chair_a_round"),
            models.CheckConstraint(
                condition=Q(absent=False) | Q(place=None), name="the_absent_have_no_place"
            ),
        ]

    def __str__(self) -> str:
        return str(self.entrant)
