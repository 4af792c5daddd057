"""Sorting the admin's lists by the keys of names."""

from typing import Any

from django.contrib.admin.views.main import ChangeList
from django.http import HttpRequest

from accounts.models.name_keys import keys_of


class NameKeyChangeList(ChangeList):
    def get_ordering_field(self, field_name: Any) -> Any:
        key = keys_of(self.model, [field_name]).get(field_name)
        return key or super().get_ordering_field(field_name)


class SortsByNameKeys:
    """Makes an admin's list sort a column of names by their keys."""

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return NameKeyChangeList
