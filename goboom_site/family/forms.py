"""The forms with which a guardian approves somebody for a child, and lets the child go."""

from typing import Any

from django import forms
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts.circles import Circle
from accounts.forms import OwnPasswordForm
from accounts.forms.fields import PASSWORD_HELP
from accounts.models import Player
from accounts.names import USERNAME_LENGTH, fold_name
from games.history import visible_player


class ApproveForm(forms.Form):
    """Somebody to approve, chosen or typed. Once valid, it has them as `other`."""

    chosen = forms.TypedChoiceField(label=_("Somebody you know"), coerce=int, required=False)
    username = forms.CharField(
        label=_("Or a grown-up's username"),
        max_length=USERNAME_LENGTH,
        required=False,
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
    )

    def __init__(self, data: Any, guardian: Player, offered: list[Player], circle: Circle) -> None:
        super().__init__(data)
        self.guardian, self.offered = guardian, {one.pk: one for one in offered}
        names = [(one.pk, circle.name_of(one)) for one in offered]
        names.sort(key=lambda choice: fold_name(choice[1]))
        self.fields["chosen"].choices = [("", _("Choose…")), *names]  # type: ignore[attr-defined]
        if not offered:
            del self.fields["chosen"]
            self.fields["username"].label = _("A grown-up's username")

    def clean(self) -> None:
        typed, chosen = self.cleaned_data.get("username"), self.cleaned_data.get("chosen")
        if self.errors:
            return
        if bool(typed) == bool(chosen):
            raise forms.ValidationError(_("Name one person: choose them, or type their username."))
        if found := visible_player(typed, self.guardian) if typed else self.offered[chosen or 0]:
            self.other = found
        else:
            message = _(
                "No public profile has that username. Anybody else can be approved "
                "once they sit at a table with your child."
            )
            self.add_error("username", message)


class GrowUpForm(OwnPasswordForm):
    """Confirms that a child's account becomes an ordinary one, with a password if it has none."""

    new_password = forms.CharField(
        label=_("A password for them"),
        help_text=PASSWORD_HELP,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    new_password_again = forms.CharField(
        label=_("Their password again"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))

    def __init__(self, data: Any, guardian: Player, child: Player) -> None:
        super().__init__(data, guardian)
        self.child = child
        if child.has_usable_password():
            del self.fields["new_password"], self.fields["new_password_again"]

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        validate_password(password, self.child)
        if password != self.data.get("new_password_again"):
            raise forms.ValidationError(_("The two passwords are not the same."))
        return password

    @property
    def password_hash(self) -> str:
        """The hash of the new password, or nothing if the child keeps its own."""
        password = self.cleaned_data.get("new_password")
        return make_password(password) if password else ""
