"""Asking for sign-in cards."""

from typing import TypedDict

from django import forms

from tournaments.forms.buttons import IdsField, TypedForm


class CardsValues(TypedDict):
    ids: list[int]
    since: int | None


class CardsForm(TypedForm[CardsValues]):
    """The people ticked, and the time from which a card counts as made already."""

    ids = IdsField()
    since = forms.IntegerField(min_value=0, max_value=2**62, required=False)
