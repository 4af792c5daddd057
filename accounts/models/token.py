"""Personal tokens for the API."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.player import Player
from accounts.names import NAME_LENGTH, validate_name


class Token(models.Model):
    """Lets a program read what its player may see, and play if the account is a bot."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(
        _("What is it for?"), max_length=NAME_LENGTH, validators=[validate_name]
    )
    secret_hash = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
    used_on = models.DateField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
