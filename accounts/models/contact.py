"""Whom a child's guardians have approved, and the link that adds a guardian."""

import secrets
from datetime import datetime, timedelta

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models.player import Player

LINK_LASTS = timedelta(days=30)


class Answer(models.TextChoices):
    PENDING = "pending"
    APPROVED = "approved"
    DECLINED = "declined"  # kept, so that meeting again does not ask again


class Contact(models.Model):
    """Somebody outside a child's family, and what its guardians say of them.

    Between two children there is a row each way, and it takes both to be approved.
    """

    child = models.ForeignKey(Player, models.CASCADE, related_name="contacts", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    answer = models.CharField(max_length=8, choices=Answer, default=Answer.PENDING)
    answered_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["child", "other"], name="contact_once"),
            models.CheckConstraint(condition=~Q(child=F("other")), name="contact_somebody_else"),
        ]

    def __str__(self) -> str:
        return f"Contact {self.pk}"


def new_link_key() -> str:
    return secrets.token_hex(12)


def new_link_expiry() -> datetime:
    return timezone.now() + LINK_LASTS


class GuardianLink(models.Model):
    """The link that makes whoever uses it a child's second guardian. Using it deletes it."""

    child = models.OneToOneField(Player, models.CASCADE, related_name="+")
    # Not a hash, so that the page can be shown and printed again without spoiling the first copy.
    key = models.CharField(max_length=24, unique=True, default=new_link_key)
    expires_at = models.DateTimeField(default=new_link_expiry)

    def __str__(self) -> str:
        return f"Guardian link {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("become-guardian", args=[self.key])
