from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.core.mail import get_connection, send_mail
from django.db import IntegrityError, transaction
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from accounts.models import BOOLEAN_PREFERENCES, USERNAME_TAKEN, Player, Token, published_name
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


class ProfileForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["display_name", "email"]
        labels = {
            "display_name": _("Name at the table (optional)"),
            "email": _("E-mail (optional)"),
        }
        help_texts = {
            "display_name": _("What other players see, in any alphabet."),
            "email": _("Only used to send you a link if you forget your password."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.CAN_SEND_MAIL:
            self.fields["email"].help_text = _(
                "This site sends no e-mail. If you forget your password, its owner can reset it."
            )


class AccountForm(ProfileForm):
    class Meta(ProfileForm.Meta):
        fields = ["display_name", "username", "email", "is_private"]
        field_classes = {"username": auth.UsernameField}
        help_texts = ProfileForm.Meta.help_texts | {
            "username": _("To sign in with. Changing it also changes your profile's address."),
            "is_private": _(
                "Only your family sees your profile. You are in no list or leaderboard, "
                "and at public tables only those who sit with you see your name."
            ),
        }

    def clean_username(self) -> str:
        return _free(self.cleaned_data["username"], self.instance)


def _free(username: str, player: Player) -> str:
    if Player.objects.named(username).exclude(pk=player.pk).exists():
        raise forms.ValidationError(USERNAME_TAKEN)
    return username


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]


class OwnPasswordForm(forms.Form):
    """Asks for the password of whoever is at the keyboard. A guest has none."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, asker: Player) -> None:
        super().__init__(data)
        self.asker = asker
        if asker.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.asker.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class DeleteForm(OwnPasswordForm):
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))


class PreferencesForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = [*BOOLEAN_PREFERENCES, "theme"]

    def add_prefix(self, field_name: str) -> str:
        return super().add_prefix(published_name(field_name))


class NewAccountForm(auth.BaseUserCreationForm[Player]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _(
            "To sign in with: up to 30 letters a to z and numbers."
        )
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = _("Password again")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        return _free(self.cleaned_data["username"], self.instance)

    def register(self) -> Player | None:
        """The new player, or None if the form has errors."""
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


class NicknameForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["display_name"]
        labels = {"display_name": _("Nickname")}
        help_texts = {"display_name": _("All that other players see. Best not their real name.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["display_name"].required = True


class ChildForm(NicknameForm, NewAccountForm):
    class Meta(NicknameForm.Meta):
        fields = ["display_name", "username"]
        field_classes = {"username": auth.UsernameField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].required = self.fields["password2"].required = False
        self.fields["password1"].label = _("Password (optional)")
        self.fields["password1"].help_text = _(
            "Only for signing in without you. At least 8 characters."
        )

    def clean(self) -> dict[str, Any] | None:
        if bool(self.data.get("password1")) != bool(self.data.get("password2")):
            self.add_error("password2", _("Type the password in both boxes, or in neither."))
        return super().clean()


class SignUpForm(ProfileForm, NewAccountForm):
    field_order = ["username", "display_name", "password1", "password2", "email"]

    class Meta(ProfileForm.Meta):
        fields = ["username", *ProfileForm.Meta.fields]
        field_classes = {"username": auth.UsernameField}


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": _(
            "That username and password do not go together. Capitals matter in the password only."
        ),
    }


class SetPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = _("New password again")
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(SetPasswordForm, auth.PasswordChangeForm):
    pass


class ResetPasswordForm(auth.PasswordResetForm):
    """Unlike Django's own, raises OSError when mail cannot be sent, so that nobody waits for it."""

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Connecting first makes a broken server fail alike for known and unknown addresses.
        with get_connection() as self.connection:
            super().save(*args, **kwargs)

    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, Any],
        from_email: str | None,
        to_email: str,
        html_email_template_name: str | None = None,
    ) -> None:
        subject = str(_("Choose a new Go Boom password"))
        body = render_to_string(email_template_name, context)
        send_mail(subject, body, from_email, [to_email], connection=self.connection)
