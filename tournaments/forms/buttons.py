"""Forms whose cleaned values have types, and the two that only name things by id."""

import re
from typing import Any, Generic, TypedDict, TypeVar, cast

from django import forms
from django.http import HttpRequest

from games.forms.actions import posted_values

Values = TypeVar("Values")


class TypedForm(forms.Form, Generic[Values]):
    """A form whose cleaned values are a `TypedDict`, so that mypy checks each name and type."""

    @classmethod
    def read(cls, request: HttpRequest) -> Values:
        """Return what a button sent, or raise a `Refusal` if it is not valid."""
        return cast(Values, posted_values(cls, request))

    @property
    def values(self) -> Values:
        """The cleaned values, once the form has been found valid."""
        return cast(Values, self.cleaned_data)


def id_field(*, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=2**62, required=required)


class IdValues(TypedDict):
    id: int


class IdForm(TypedForm[IdValues]):
    id = id_field()


class IdsField(forms.TypedMultipleChoiceField):
    """Ticked boxes whose values are ids."""

    def __init__(self) -> None:
        super().__init__(coerce=int, required=False)

    def valid_value(self, value: Any) -> bool:
        return bool(re.fullmatch("[0-9]{1,18}", value))


class IdsValues(TypedDict):
    ids: list[int]


class IdsForm(TypedForm[IdsValues]):
    ids = IdsField()
