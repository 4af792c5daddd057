"""The forms with which a parent makes and names a child's account."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.utils.translation import gettext_lazy as _

from accounts.forms.sign_up import NewAccountForm
from accounts.models import Player


class NicknameForm(forms.ModelForm[Player]):
    """Sets a child's nickname."""

    class Meta:
        model = Player
        fields = ["display_name"]
        labels = {"display_name": _("Nickname")}
        help_texts = {"display_name": _("All that other players see. Best not their real name.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["display_name"].required = True


class ChildForm(NicknameForm, NewAccountForm):
    """Makes a child's account, which needs no password."""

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
