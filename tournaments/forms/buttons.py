"""The small forms of clubs and events."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.names import NAME_LENGTH, validate_name
from games.models import LEVELS, BotLevel
from games.models.match import new_code
from tournaments.formats.tables import MOST_ENTRANTS, MOST_ROUNDS
from tournaments.models import Assignment, Club, Person, Role, Season, WishKind
from tournaments.models.log import REASON_LENGTH

FORFEIT = 0


class ClubForm(forms.ModelForm[Club]):
    class Meta:
        model = Club
        fields = ["name", "about", "public"]
        widgets = {"about": forms.Textarea({"rows": 4})}
        help_texts = {
            "public": _(
                "Anyone can see the club and its tournaments, and ask to join. "
                "Otherwise only members see it, and people join by your invite link."
            )
        }


class IdForm(forms.Form):
    id = forms.IntegerField(min_value=1, max_value=2**62)


class RoleForm(IdForm):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=[(role.value, role.label) for role in Role if role >= Role.MEMBER],
        coerce=lambda value: Role(int(value)),
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason (optional)"), max_length=REASON_LENGTH, required=False)


class BotsForm(forms.Form):
    number = forms.IntegerField(
        label=_("How many"), min_value=1, max_value=MOST_ENTRANTS, initial=1
    )
    level = forms.TypedChoiceField(
        label=_("Kind of bot"), choices=LEVELS, coerce=BotLevel, initial=BotLevel.TIPS
    )


class MinutesForm(forms.Form):
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=7 * 24 * 60, initial=5)


class RoundsForm(forms.Form):
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS)


class SeedForm(IdForm):
    seed = forms.IntegerField(label=_("Seed"), min_value=1, max_value=MOST_ENTRANTS, required=False)


class AwardForm(ReasonForm):
    def __init__(
        self, data: Any, assignments: Sequence[Assignment], names: Mapping[int, object]
    ) -> None:
        super().__init__(data)
        self.assignments = assignments
        places = [(n, _("Place %d") % n) for n in range(1, len(assignments) + 1)]
        for assignment in assignments:
            self.fields[f"place-{assignment.entrant_id}"] = forms.TypedChoiceField(
                label=str(names[assignment.entrant_id]),
                choices=[("", _("Choose…")), *places, (FORFEIT, _("Forfeits"))],
                coerce=int,
                initial=FORFEIT if assignment.absent else assignment.place,
            )
        self.fields["reason"] = self.fields.pop("reason")  # last

    @property
    def places(self) -> dict[int, int | None]:
        chosen = self.cleaned_data
        return {
            one.entrant_id: chosen[f"place-{one.entrant_id}"] or None for one in self.assignments
        }


class SeasonForm(forms.ModelForm[Season]):
    class Meta:
        model = Season
        fields = ["name", "best"]


class PersonForm(forms.ModelForm[Person]):
    class Meta:
        model = Person
        fields = ["name", "is_child", "nickname", "email"]
        help_texts = {"nickname": _("What screens and lists show. Without one, the first name.")}


class IdsField(forms.TypedMultipleChoiceField):
    """Ticked boxes whose values are ids."""

    def __init__(self) -> None:
        super().__init__(coerce=int, required=False)

    def valid_value(self, value: Any) -> bool:
        return bool(re.fullmatch("[0-9]{1,18}", value))


class IdsForm(forms.Form):
    ids = IdsField()


class ConfirmForm(forms.Form):
    """A report as a button names it: its table, itself, and the mark of what was shown."""

    report = forms.RegexField(r"^[0-9]{1,18}-[0-9]{1,18}-[0-9a-f]{12}$")

    def clean_report(self) -> tuple[int, int, str]:
        table, report, fingerprint = self.cleaned_data["report"].split("-")
        return int(table), int(report), fingerprint


class AssignmentForm(forms.Form):
    """Two ids, from one button."""

    chair = forms.RegexField(r"^[0-9]{1,18}-[0-9]{1,18}$")

    def clean_chair(self) -> list[int]:
        return list(map(int, self.cleaned_data["chair"].split("-")))


class TickForm(forms.Form):
    person = forms.IntegerField(min_value=1, max_value=2**62, required=False)
    player = forms.IntegerField(min_value=1, max_value=2**62, required=False)


class WalkInForm(forms.Form):
    name = forms.CharField(
        label=_("A walk-in's name"),
        max_length=NAME_LENGTH,
        validators=[validate_name],
        widget=forms.TextInput({"autocomplete": "off", "autofocus": True}),
    )
    child = forms.BooleanField(label=_("A child"), required=False)
    key = forms.RegexField(r"^[a-z0-9]{12}$", initial=new_code, widget=forms.HiddenInput)


class WishForm(IdForm):
    want = forms.ChoiceField(choices=WishKind.choices)
    other = forms.IntegerField(min_value=1, max_value=2**62, required=False)
    table = forms.IntegerField(
        label=_("Table"), min_value=1, max_value=MOST_ENTRANTS, required=False
    )


class CorrectionForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=REASON_LENGTH)
