"""The small forms on the organiser's desk."""

from collections.abc import Mapping
from typing import Any, TypedDict

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from games.models import LEVELS, BotLevel
from games.models.titles import duration
from tournaments.formats.tables import MOST_ENTRANTS, MOST_ROUNDS
from tournaments.forms.buttons import TypedForm, id_field
from tournaments.models import Bye
from tournaments.models.log import REASON_LENGTH


class ReasonValues(TypedDict):
    reason: str


class ReasonForm(TypedForm[ReasonValues]):
    reason = forms.CharField(label=_("Reason (optional)"), max_length=REASON_LENGTH, required=False)


class BotsValues(TypedDict):
    number: int
    level: BotLevel


class BotsForm(TypedForm[BotsValues]):
    number = forms.IntegerField(
        label=_("How many"), min_value=1, max_value=MOST_ENTRANTS, initial=1
    )
    level = forms.TypedChoiceField(
        label=_("Kind of bot"), choices=LEVELS, coerce=BotLevel, initial=BotLevel.TIPS
    )


class MinutesValues(TypedDict):
    minutes: int


class MinutesForm(TypedForm[MinutesValues]):
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=7 * 24 * 60, initial=5)


class DaysForm(forms.Form):
    """Draws the field of `MinutesForm` as a choice of days."""

    minutes = forms.ChoiceField(
        choices=[(days * 24 * 60, lazy(duration, str)(days * 24 * 60 * 60)) for days in range(1, 8)]
    )


class TableValues(TypedDict):
    table: str


class TableForm(TypedForm[TableValues]):
    table = forms.SlugField(max_length=12)  # a match's code


class RoundsValues(TypedDict):
    rounds: int


class RoundsForm(TypedForm[RoundsValues]):
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS)


class SeedValues(TypedDict):
    id: int
    seed: int | None


class SeedForm(TypedForm[SeedValues]):
    id = id_field()
    seed = forms.IntegerField(label=_("Seed"), min_value=1, max_value=MOST_ENTRANTS, required=False)


class ByeValues(TypedDict):
    id: int
    round: int
    halves: int


class ByeForm(TypedForm[ByeValues]):
    """Who is to have a bye, in which of the rounds to come, and what it scores."""

    def __init__(self, data: Any, entrants: Mapping[int, str], rounds: range) -> None:
        super().__init__(data)
        self.rounds = rounds
        self.fields["id"] = forms.TypedChoiceField(
            label=_("Who"),
            choices=[("", _("Choose…")), *entrants.items()],
            coerce=int,
            error_messages={"invalid_choice": _("That entrant has already withdrawn.")},
        )
        self.fields["round"] = forms.TypedChoiceField(
            label=_("Round"),
            choices=[(number, number) for number in rounds],
            coerce=int,
            error_messages={"invalid_choice": _("That round is no longer to come.")},
        )
        self.fields["halves"] = forms.TypedChoiceField(
            label=_("It scores"), choices=Bye.Worth.choices, coerce=int
        )
