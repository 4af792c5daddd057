"""The forms of an event in a room: the door, wishes, late-comers, absences and scores."""

from dataclasses import dataclass
from typing import TypedDict

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.names import NAME_LENGTH, validate_name
from games.models.match import new_code
from tournaments.formats.tables import MOST_ENTRANTS
from tournaments.forms.buttons import TypedForm, id_field
from tournaments.models import WishKind

TWO_IDS = r"^[0-9]{1,18}-[0-9]{1,18}$"


class TickValues(TypedDict):
    person: int | None
    player: int | None
    child: bool


class TickForm(TypedForm[TickValues]):
    """The button that ticks in either a person on the roster or a member's account."""

    person = id_field(required=False)
    player = id_field(required=False)
    child = forms.BooleanField(required=False)


class WalkInValues(TypedDict):
    name: str
    child: bool
    key: str


class WalkInForm(TypedForm[WalkInValues]):
    name = forms.CharField(
        label=_("A walk-in's name"),
        max_length=NAME_LENGTH,
        validators=[validate_name],
        widget=forms.TextInput({"autocomplete": "off", "autofocus": True}),
    )
    child = forms.BooleanField(label=_("A child"), required=False)
    key = forms.RegexField(r"^[a-z0-9]{12}$", initial=new_code, widget=forms.HiddenInput)


class WishValues(TypedDict):
    id: int
    want: WishKind
    other: int | None
    table: int | None


class WishForm(TypedForm[WishValues]):
    id = id_field()
    want = forms.TypedChoiceField(choices=WishKind.choices, coerce=WishKind)
    other = id_field(required=False)
    table = forms.IntegerField(
        label=_("Table"), min_value=1, max_value=MOST_ENTRANTS, required=False
    )


@dataclass(frozen=True, kw_only=True)
class EntrantAtTable:
    entrant_id: int
    table_id: int


class EntrantAtTableValues(TypedDict):
    chair: EntrantAtTable


class LateComerForm(TypedForm[EntrantAtTableValues]):
    """One button that names an entrant, and then a table."""

    chair = forms.RegexField(TWO_IDS)

    def clean_chair(self) -> EntrantAtTable:
        entrant, table = self.cleaned_data["chair"].split("-")
        return EntrantAtTable(entrant_id=int(entrant), table_id=int(table))


class AbsenceForm(TypedForm[EntrantAtTableValues]):
    """One button that names a table, and then an entrant."""

    chair = forms.RegexField(TWO_IDS)

    def clean_chair(self) -> EntrantAtTable:
        table, entrant = self.cleaned_data["chair"].split("-")
        return EntrantAtTable(entrant_id=int(entrant), table_id=int(table))


@dataclass(frozen=True, kw_only=True)
class ShownReport:
    table_id: int
    report_id: int
    fingerprint: str


class ConfirmValues(TypedDict):
    report: ShownReport


class ConfirmForm(TypedForm[ConfirmValues]):
    """One button that names a table, a report, and the fingerprint of the sheet that was shown."""

    report = forms.RegexField(r"^[0-9]{1,18}-[0-9]{1,18}-[0-9a-f]{12}$")

    def clean_report(self) -> ShownReport:
        table, report, fingerprint = self.cleaned_data["report"].split("-")
        return ShownReport(table_id=int(table), report_id=int(report), fingerprint=fingerprint)
