"""Sending an entrant list, and saying how it is to be read."""

import hashlib
import re
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext_lazy as _

from tournaments.forms.buttons import IdsField
from tournaments.roster import ENCODINGS, EXTRAS, FIELDS, Reading, UnreadableRoster
from tournaments.roster.limited import Catalogue, read_within_limits
from tournaments.roster.rows import MOST_COLUMNS

LABELS = {
    "name": _("Whole name"),
    "first": _("First name"),
    "last": _("Last name"),
    "email": _("E-mail"),
    "seed": _("Seed"),
    "child": _("A child?"),
    "coming": _("Coming?"),
}


def _read(content: bytes, **choices: Any) -> Reading:
    catalogue = Catalogue(settings.LOCALE_PATHS[0], to_locale(get_language() or "en"))
    return read_within_limits(content, catalogue, **choices)


def fingerprint(reading: Reading) -> str:
    """Return a hash that changes whenever the people read do."""
    return hashlib.sha256(repr(reading.entrants).encode()).hexdigest()


class ListForm(forms.Form):
    """A list as a file or as pasted text. Once it is valid, `content` holds the bytes."""

    file = forms.FileField(label=_("A file: CSV, TSV, text or xlsx, up to 2 MB"), required=False)
    pasted = forms.CharField(
        label=_("Or paste the list"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8}),
    )

    def clean(self) -> None:
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "")
        if self.errors:
            return
        if bool(file) == bool(pasted.strip()):
            raise forms.ValidationError(_("Choose a file or paste a list: one of the two."))
        self.content = file.read() if file else pasted.encode()
        try:
            _read(self.content)
        except UnreadableRoster as error:
            raise forms.ValidationError(str(error)) from None


class ReadingForm(forms.Form):
    """Shows how the list was read, and when sent, reads it as it then says.

    Making one reads the list, and raises UnreadableRoster if that cannot be done just now.
    """

    encoding = forms.ChoiceField(
        label=_("If the accents look wrong"), choices=list(ENCODINGS.items()), required=False
    )
    header = forms.BooleanField(label=_("The first row holds titles"), required=False)
    one_per_row = forms.BooleanField(label=_("Take only one person from a row"), required=False)
    no_groups = forms.BooleanField(label=_("Do not read groups from the list"), required=False)
    keep = IdsField()  # the rows that are ticked back in
    children = forms.BooleanField(label=_("These are all children"), required=False)

    def __init__(self, data: Any, content: bytes) -> None:
        super().__init__(data)
        columns = {
            name: forms.TypedChoiceField(
                label=label,
                choices=[(column, "") for column in range(MOST_COLUMNS)],  # until it is read
                coerce=int,
                empty_value=None,
                required=False,
            )
            for name, label in LABELS.items()
        }
        self.fields |= columns
        self.reading = self._read_as_chosen(content) or _read(content, groups=True)
        self.initial = {"encoding": self.reading.encoding, "header": self.reading.header}
        self.initial |= self.reading.columns | self.reading.extras
        if self.reading.encoding is None:
            del self.fields["encoding"]
        titles = [f"{n}: {title[:40]}" for n, title in enumerate(self.reading.titles, start=1)]
        for field in columns.values():
            field.choices = [("", _("None")), *enumerate(titles)]

    def _read_as_chosen(self, content: bytes) -> Reading | None:
        """Return the reading that was sent for, or None if there is none or it has an error."""
        if not self.is_valid():
            return None
        values = self.cleaned_data
        columns = {name: values[name] for name in FIELDS if values[name] is not None}
        try:
            return _read(
                content,
                encoding=values["encoding"] or None,
                columns=columns,
                header=values["header"],
                # A program that does not send one gets the guess that it was shown.
                extras={name: values[name] for name in EXTRAS if name in self.data},
                keep=values["keep"],
                one_per_row=values["one_per_row"],
                groups=not values["no_groups"],
            )
        except UnreadableRoster as error:
            self.add_error(None, str(error))
            return None

    @property
    def column_fields(self) -> list[forms.BoundField]:
        """The fields that choose columns, and the encoding if the list has one."""
        return [self[name] for name in (*LABELS, "encoding") if name in self.fields]

    @property
    def answers(self) -> dict[int, str]:
        """Who each row with a like name is said to be, by its index. "" is somebody new."""
        sent = ((re.fullmatch(r"same-([0-9]{1,4})", name), self.data[name]) for name in self.data)
        return {int(field[1]): str(answer) for field, answer in sent if field}

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.reading)
