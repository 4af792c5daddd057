"""Names that players report to the staff."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.name_keys import NameKeyField, NameKeyModel, NameKeyQuerySet
from accounts.models.player import Player
from accounts.names import NAME_LENGTH


class Report(NameKeyModel):
    """A name that somebody asked the staff to look at."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("player"))
    name = models.CharField(_("reported name"), max_length=2 * NAME_LENGTH)
    name_key = NameKeyField()
    reporter = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", verbose_name=_("reported by")
    )
    made_at = models.DateTimeField(_("reported at"), default=timezone.now)
    handled = models.BooleanField(_("dealt with"), default=False)

    objects = NameKeyQuerySet.as_manager()

    class Meta:
        verbose_name = _("reported name")
        verbose_name_plural = _("reported names")
        constraints = [
            models.UniqueConstraint(
                fields=["player", "reporter", "name"],
                condition=Q(handled=False),
                name="report_once",
            )
        ]

    def __str__(self) -> str:
        return self.name
