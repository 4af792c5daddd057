from typing import ClassVar

from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin, UserManager
from django.db import models
from django.db.models import Q, Value
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import NAME_LENGTH, USERNAME_LENGTH, validate_name, validate_username

USERNAME_TAKEN = _("Somebody already has that username. Please choose another.")


class PlayerManager(UserManager["Player"]):
    def named(self, username: str) -> "models.QuerySet[Player]":
        # Written with LOWER on both sides so that the unique index serves it.
        return self.alias(lowered=Lower("username")).filter(lowered=Lower(Value(username)))

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()


class Player(AbstractBaseUser, PermissionsMixin):
    """Somebody with an account, or a guest whom only their browser's session knows."""

    username = models.CharField(
        _("username"),
        max_length=USERNAME_LENGTH,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": USERNAME_TAKEN},
    )
    display_name = models.CharField(
        _("name at the table"), max_length=NAME_LENGTH, blank=True, validators=[validate_name]
    )
    # Not unique: a family often shares one address.
    email = models.EmailField(_("e-mail"), blank=True)
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    is_active = models.BooleanField(_("may sign in"), default=True)
    is_staff = models.BooleanField(_("may use the admin"), default=False)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=USERNAME_TAKEN,
            ),
            models.CheckConstraint(
                condition=Q(is_guest=False) | Q(is_staff=False, is_superuser=False),
                name="guests_have_no_powers",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.display_name or (gettext("Guest") if self.is_guest else self.username)


class OwnerLink(models.Model):
    """The link that makes the site's first owner. Using it deletes it."""

    token_hash = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Owner link {self.pk}"
