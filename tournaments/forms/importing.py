"""Sending an entrant list, and saying how it is to be read."""

import hashlib
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.roster import ENCODINGS, FIELDS, UnreadableRoster, read_roster

LABELS = dict(
    zip(
        FIELDS,
        (_("Whole name"), _("First name"), _("Last name"), _("E-mail"), _("Seed")),
        strict=True,
    )
)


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
            read_roster(self.content)
        except UnreadableRoster as error:
            raise forms.ValidationError(str(error)) from None


class ReadingForm(forms.Form):
    """Shows how the list was read, and when sent, reads it as it then says."""

    encoding = forms.ChoiceField(
        label=_("If the accents look wrong"), choices=list(ENCODINGS.items()), required=False
    )
    header = forms.BooleanField(label=_("The first row holds titles"), required=False)
    children = forms.BooleanField(label=_("These are all children"), required=False)

    def __init__(self, data: Any, content: bytes) -> None:
        super().__init__(data)
        self.content, self.reading = content, read_roster(content)
        self.initial = {"encoding": self.reading.encoding, "header": self.reading.header}
        self.initial |= self.reading.columns
        if self.reading.encoding is None:
            del self.fields["encoding"]
        for name, label in LABELS.items():
            self.fields[name] = forms.TypedChoiceField(
                label=label,
                choices=[("", _("None")), *enumerate(title[:40] for title in self.reading.titles)],
                coerce=int,
                empty_value=None,
                required=False,
            )

    def clean(self) -> None:
        values = self.cleaned_data
        columns = {name: values[name] for name in FIELDS if values.get(name) is not None}
        try:
            self.reading = read_roster(
                self.content,
                encoding=values.get("encoding") or None,
                columns=columns,
                header=values["header"],
            )
        except UnreadableRoster as error:
            raise forms.ValidationError(str(error)) from None

    @property
    def fingerprint(self) -> str:
        """A hash that changes whenever the people read do."""
        return hashlib.sha256(repr(self.reading.entrants).encode()).hexdigest()
