"""What the buttons at a table send."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from games.forms.shuffle import RandomField
from games.models import BotLevel, Pace
from games.tables.refusals import Refusal
from games.tables.talk import PHRASES


class NameForm(forms.Form):
    name = NameField()


class SitForm(forms.Form):
    luck = RandomField()


class ArriveForm(SitForm):
    child = forms.IntegerField(min_value=1, max_value=2**62, required=False)


class BotForm(forms.Form):
    level = forms.TypedChoiceField(label=_("Bot"), choices=BotLevel.choices, coerce=BotLevel)
    fill = forms.BooleanField(required=False)


class SeatForm(forms.Form):
    seat = forms.IntegerField(label=_("Seat"))


class VersionForm(forms.Form):
    version = forms.IntegerField(label=_("Version"))


class MoveForm(VersionForm):
    move = forms.CharField(label=_("Move"), max_length=4)
    field_order = ["move"]


class ReadyForm(forms.Form):
    round = forms.IntegerField(label=_("Round"))


class ContributionForm(forms.Form):
    luck = RandomField(required=True)


class SharerForm(forms.Form):
    sharer = NameField()


class PlayerForm(forms.Form):
    player = forms.IntegerField(min_value=1, max_value=2**62)


class PhraseForm(forms.Form):
    phrase = forms.ChoiceField(choices=[(key, key) for key in PHRASES])


class PaceForm(forms.Form):
    pace = forms.TypedChoiceField(choices=Pace.choices, coerce=Pace)


def posted_values(form_class: type[forms.Form], request: HttpRequest) -> dict[str, Any]:
    """What a button sent. It has no form on a page to show errors in, so they are refusals."""
    form = form_class(request.POST)
    for name, errors in form.errors.items():
        label = "" if len(form.fields) == 1 else f"{form[name].label}: "
        raise Refusal(f"{label}{errors[0]}")
    return form.cleaned_data
