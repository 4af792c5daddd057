"""Asking for sign-in cards."""

from typing import TypedDict

from django import forms

from tournaments.forms.buttons import IdsField, TypedForm


class CardsValues(TypedDict):
    ids: list[int]
    done: list[int]
    since: int | None


class CardsForm(TypedForm[CardsValues]):
    """The people ticked, those who have had their card, and from when a card counts as made."""

    ids = IdsField()
    done = IdsField()
    since = forms.IntegerField(min_value=0, max_value=2**62, required=False)
