"""The secret in a sign-in card's QR code."""

from django.db import models
from django.db.models import F

from accounts.models.player import Player


class CardKeyQuerySet(models.QuerySet["CardKey"]):
    def working(self) -> "CardKeyQuerySet":
        """Keep those whose player may sign in, and still has the password on the card."""
        return self.filter(player__password=F("password"), player__is_active=True)


class CardKey(models.Model):
    """Signs a player in with no typing, for just as long as the password printed beside it does."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="card_key")
    secret_hash = models.CharField(max_length=64, unique=True)
    password = models.CharField(max_length=128)  # the hash, as the player had it then

    objects = CardKeyQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Card key of player {self.pk}"
