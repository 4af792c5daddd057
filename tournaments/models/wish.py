"""An organiser's wishes about who sits where in a room."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournaments.models.entrant import Entrant


class WishKind(models.TextChoices):
    APART = "apart", _("never sits with")
    TOGETHER = "together", _("always sits with")
    PIN = "pin", _("always sits at table")


class Wish(models.Model):
    """That an entrant sits apart from another, with another, or at one table."""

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
