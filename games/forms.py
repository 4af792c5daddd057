from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from games import engine
from games.models import BotLevel


class NewTableForm(forms.Form):
    name = NameField()
    length = forms.ChoiceField(
        label=_("How long?"),
        choices=[("quick", _("Quick game: one round")), ("match", _("Match: play to a target"))],
        initial="match",
        widget=forms.RadioSelect,
    )
    target = forms.IntegerField(
        label=_("Target for a match"), min_value=1, max_value=1000, initial=100, required=False
    )
    players = forms.TypedChoiceField(
        label=_("Seats"), choices=[(n, n) for n in range(2, 13)], coerce=int, initial=4
    )
    packs = forms.TypedChoiceField(
        label=_("Packs"),
        choices=[("", _("One, or two from seven players")), (1, _("One")), (2, _("Two"))],
        coerce=int,
        required=False,
    )

    def __init__(self, *args: Any, ask_name: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not ask_name:
            del self.fields["name"]

    def clean(self) -> None:
        if not self.errors:
            try:
                engine.read_rules(self.options, self.cleaned_data["players"])
            except engine.BadRules as error:
                raise forms.ValidationError(str(error)) from error

    @property
    def options(self) -> dict[str, Any]:
        data = self.cleaned_data
        chosen = {"game": "classic", "packs": data["packs"], "target": data["target"]}
        if data["length"] == "quick":
            chosen |= {"scoring": "wins", "target": 1}
        return {name: value for name, value in chosen.items() if value}


class SitForm(forms.Form):
    name = NameField()


class BotForm(forms.Form):
    level = forms.TypedChoiceField(label=_("Bot"), choices=BotLevel.choices, coerce=BotLevel)
    fill = forms.BooleanField(required=False)


class ClearSeatForm(forms.Form):
    seat = forms.IntegerField(label=_("Seat"))


class MoveForm(forms.Form):
    move = forms.CharField(label=_("Move"), max_length=4)
    version = forms.IntegerField(label=_("Version"))


class ReadyForm(forms.Form):
    round = forms.IntegerField(label=_("Round"))
