"""The forms that make an account."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from accounts.forms.account import ProfileForm
from accounts.forms.fields import PASSWORD_HELP, unique_username
from accounts.models import USERNAME_TAKEN, Player


class NewAccountForm(auth.BaseUserCreationForm[Player]):
    """The username and password of a new account, whether an adult's or a child's."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _(
            "To sign in with: up to 30 letters a to z and numbers."
        )
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = _("Password again")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        return unique_username(self.cleaned_data["username"], self.instance)

    def register(self) -> Player | None:
        """Save and return the new player, or return None if the form has errors."""
        if not self.is_valid():
            return None
        player = self.save(commit=False)  # hashing is slow, so it stays outside the transaction
        if not self.cleaned_data["password1"]:
            player.set_unusable_password()
        try:
            with transaction.atomic():
                player.save()
        except IntegrityError:  # somebody took the username since the form checked
            self.add_error("username", USERNAME_TAKEN)
            return None
        return player


class SignUpForm(ProfileForm, NewAccountForm):
    """Makes an adult's account."""

    not_my_guest = forms.BooleanField(
        label=_("Somebody else played as the guest on this device: leave their matches here"),
        required=False,
    )

    field_order = ["username", "display_name", "password1", "password2", "email"]

    class Meta(ProfileForm.Meta):
        fields = ["username", *ProfileForm.Meta.fields]
        field_classes = {"username": auth.UsernameField}

    def __init__(self, data: Any, guest: Player | None) -> None:
        super().__init__(data, initial={"display_name": guest.display_name if guest else ""})
        if guest is None:
            del self.fields["not_my_guest"]
