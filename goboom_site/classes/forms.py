"""The forms of a class: starting it, seating it, and erasing it."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import DeleteForm
from accounts.names import validate_name
from games.tables.presets import MAIN_PRESETS, PRESETS
from tournaments.forms.club import group_field
from tournaments.forms.importing import ListForm
from tournaments.models.club import TITLE_LENGTH

OFFERED = [MAIN_PRESETS[0], "little", *MAIN_PRESETS[1:]]
SIZES = range(2, 7)


class NewClassForm(ListForm):
    """A class's name, and the list of its children."""

    name = forms.CharField(
        label=_("The class's name"), max_length=TITLE_LENGTH, validators=[validate_name]
    )

    field_order = ["name", "pasted", "file"]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["pasted"].label = _("The children")
        self.fields["pasted"].help_text = _(
            "Paste one name to a line, or rows from a spreadsheet. First names are enough."
        )
        self.fields["file"].label = _("Or a file: CSV, TSV, text or xlsx, up to 2 MB")


class SeatingForm(forms.Form):
    """What the friendly games are, and for whom."""

    preset = forms.ChoiceField(
        label=_("Game"),
        choices=[(name, PRESETS[name].title) for name in OFFERED],
        initial=OFFERED[0],
    )
    table_size = forms.TypedChoiceField(
        label=_("Table size"), choices=[(size, size) for size in SIZES], coerce=int, initial=4
    )
    group = group_field()

    def offer_groups(self, names: list[str]) -> None:
        """Show these groups to choose from, and no such field if there are none."""
        if not names:
            del self.fields["group"]
            return
        choices = [("", _("The whole class")), *((name, name) for name in names)]
        self.fields["group"].widget = forms.Select(choices=choices)


class EraseForm(DeleteForm):
    """Confirms that a class is to be erased, as the page had `shown` it."""

    shown = forms.CharField(widget=forms.HiddenInput, max_length=64, required=False)
