"""A field for several lines of text."""

from typing import Any

from django import forms


class LinesField(forms.CharField):
    """Counts a line break as one character, as the browser did, though it is sent as two."""

    def to_python(self, value: Any) -> str | None:
        text = super().to_python(value)
        return text and text.replace("\r\n", "\n")
