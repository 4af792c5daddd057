"""What only an event in a room has."""

import hashlib
import json

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournaments.models.entrant import Entrant
from tournaments.models.table import EventTable


class WishKind(models.TextChoices):
    APART = "apart", _("never sits with")
    TOGETHER = "together", _("always sits with")
    PIN = "pin", _("always sits at table")


class Wish(models.Model):
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="wishes")
    want = models.CharField(max_length=8, choices=WishKind)
    other = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    table = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(want="pin", other=None, table__isnull=False)
                | (~Q(want="pin") & Q(other__isnull=False, table=None)),
                name="wish_is_whole",
            )
        ]

    def __str__(self) -> str:
        return self.want


class ScoreReport(models.Model):
    """One player's score sheet for their table, until the table has its result."""

    table = models.ForeignKey(EventTable, models.CASCADE, related_name="reports", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    sheet = models.JSONField(default=dict)
    sent = models.BooleanField(default=False)

    class Meta:
        db_table = "tournaments_report"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "entrant"], name="one_report_each")]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def fingerprint(self) -> str:
        """Changes whenever the sheet does."""
        return hashlib.sha256(json.dumps(self.sheet, sort_keys=True).encode()).hexdigest()[:12]
