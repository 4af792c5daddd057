"""Scores that players in a room send from their phones."""

import hashlib
import json

from django.db import models

from tournaments.models.entrant import Entrant
from tournaments.models.table import EventTable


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
        """A hash that changes whenever the sheet does."""
        return hashlib.sha256(json.dumps(self.sheet, sort_keys=True).encode()).hexdigest()[:12]
