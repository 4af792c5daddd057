"""A club's seasons."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.names import validate_name
from tournaments.models.club import TITLE_LENGTH, Club


class Season(models.Model):
    """A league of a club's events, in which each player's `best` results count."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(_("Name"), max_length=TITLE_LENGTH, validators=[validate_name])
    best = models.PositiveSmallIntegerField(
        _("How many of each player's best results count"),
        default=6,
        validators=[MinValueValidator(1), MaxValueValidator(500)],
    )
    is_over = models.BooleanField(_("The season is over"), default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.club.code, self.pk])
