"""Fields and checks that several forms share."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import USERNAME_TAKEN, Player
from accounts.names import NAME_LENGTH, validate_name

PASSWORD_HELP = _("At least 8 characters, and not a very common password.")


class NameField(forms.CharField):
    """The name that a visitor without an account types to sit down."""

    def __init__(self) -> None:
        super().__init__(
            label=_("Your name"),
            max_length=NAME_LENGTH,
            validators=[validate_name],
            widget=forms.TextInput({"autocomplete": "given-name"}),
            error_messages={"required": _("Type your name, so that the others know who you are.")},
        )


def unique_username(username: str, player: Player) -> str:
    """Return the username, or raise ValidationError if another player has it in any case."""
    if Player.objects.named(username).exclude(pk=player.pk).exists():
        raise forms.ValidationError(USERNAME_TAKEN)
    return username
