"""Sorting and searching lists of names that are already in memory."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from accounts.names import fold_name


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def alphabetical(named: Iterable[N]) -> list[N]:
    """Return these in the order of their names."""
    return sorted(named, key=lambda one: fold_name(one.name))


def matching(named: Iterable[N], search: str) -> list[N]:
    """Return those whose names hold `search`, in the order given."""
    wanted = fold_name(search)
    return [one for one in named if not wanted or wanted in fold_name(one.name)]
