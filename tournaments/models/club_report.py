"""Clubs that players report to the staff."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from tournaments.models.club import TITLE_LENGTH, Club


class ClubReport(models.Model):
    """A club that somebody asked the staff to look at, with its words as they then were."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="reports", verbose_name=_("club"))
    name = models.CharField(_("reported name"), max_length=TITLE_LENGTH)
    about = models.TextField(_("reported text"), blank=True)
    reporter = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        related_name="club_reports",
        verbose_name=_("reported by"),
    )
    made_at = models.DateTimeField(_("reported at"), default=timezone.now)
    handled = models.BooleanField(_("dealt with"), default=False)

    class Meta:
        verbose_name = _("reported club")
        verbose_name_plural = _("reported clubs")
        constraints = [
            models.UniqueConstraint(
                fields=["club", "reporter"], condition=Q(handled=False), name="club_report_once"
            )
        ]

    def __str__(self) -> str:
        return self.name
