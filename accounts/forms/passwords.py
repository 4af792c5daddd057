"""The forms that ask for a password, change it or reset it."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.core.mail import get_connection, send_mail
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from accounts.forms.fields import PASSWORD_HELP
from accounts.models import Player


class SignInForm(auth.AuthenticationForm):
    """Django's sign-in form, with a plainer refusal."""

    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": _(
            "That username and password do not go together. Capitals matter in the password only."
        ),
        "inactive": _(
            "That password is right, but this account is suspended. Ask the site's owner."
        ),
    }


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
    """Confirms that an account is to be deleted."""

    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))


class SetPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    """Sets a new password without asking for the old one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = _("New password again")
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(SetPasswordForm, auth.PasswordChangeForm):
    """Sets a new password, given the old one, and offers to revoke any tokens."""

    revoke_tokens = forms.BooleanField(
        label=_("Revoke my API tokens too"),
        help_text=_("Do this if somebody else may have known your password."),
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.user.tokens.exists():
            del self.fields["revoke_tokens"]

    def save(self, commit: bool = True) -> Any:
        self.user.keeps_tokens = not self.cleaned_data.get("revoke_tokens")
        return super().save(commit)


class ResetPasswordForm(auth.PasswordResetForm):
    """Mails a link for choosing a new password.

    Unlike Django's own, raises OSError when mail cannot be sent, so that nobody waits for it.
    """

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
