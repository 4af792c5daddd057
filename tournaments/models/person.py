from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import NAME_LENGTH, validate_name
from tournaments.models.club import Club


class Person(models.Model):
    """On a club's roster by name, from event to event. An account can come later."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="people")
    name = models.CharField(_("Name"), max_length=NAME_LENGTH, validators=[validate_name])
    twin = models.PositiveSmallIntegerField(default=1)  # 2 for the second of this name
    email = models.EmailField(_("E-mail (optional)"), blank=True)
    is_child = models.BooleanField(_("A child"), default=False)
    nickname = models.CharField(
        _("A child's nickname (optional)"),
        max_length=NAME_LENGTH,
        blank=True,
        validators=[validate_name],
    )
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # The password's hash, if it came from a sign-in card. Only then may a new card replace it.
    card_hash = models.CharField(max_length=128, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self._numbered(self.name)

    @property
    def public_name(self) -> str:
        """A child's nickname, or else their first name, which may come after a comma."""
        if not self.is_child:
            return str(self)
        first = (self.name.rpartition(",")[2].split() or [self.name])[0]
        return self.nickname or self._numbered(first)

    @property
    def is_on_card(self) -> bool:
        """Their account is the club's making, and they have not made it their own."""
        return self.player is not None and self.player.password == self.card_hash

    def _numbered(self, name: str) -> str:
        return f"{name} ({self.twin})" if self.twin > 1 else name


class Upload(models.Model):
    """An entrant list, kept from its preview until it is imported, or for a day."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="uploads")
    data = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Upload {self.pk}"
