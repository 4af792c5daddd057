"""Cells that name several people, such as "Tova Wren & Ilan Frost"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tournaments.roster.name_shapes import is_full_name
from tournaments.roster.table import Column
from tournaments.roster.titles import MOST_IN_A_ROW, title_words
from tournaments.roster.values import NAME_LENGTH, has_address
from tournaments.roster.words import vocabulary

# A slash without spaces counts between words, but not in brackets, as in "(she/her)".
_AND = re.compile(
    r" (?:[&+/]|and|und|et|och|og|en) |; |(?<=[^\W\d]{2})/(?=[^\W\d]{2})(?![^()]{0,20}\))"
)
_PLURALS = vocabulary(
    "names players children kids entrants participants attendees pupils namen kinder noms enfants"
)


class Parts(NamedTuple):
    """The names that a cell may hold."""

    names: list[str]
    is_sure: bool  # or else the cell may be one name after all


def parts_of(text: str, column: Column | None) -> Parts:
    """Return a name's parts. `column` is where it stands, unless it was put together."""
    if has_address(text):
        return Parts([text], True)
    is_plural = column is not None and not _PLURALS.isdisjoint(title_words(column.text))
    parts, listed = _AND.split(text, MOST_IN_A_ROW), text.split(", ", MOST_IN_A_ROW)
    if is_plural and (parts[1:] or text.count(",") > 1 or _are_whole(listed)):
        parts = _AND.split(text.replace(", ", "; "), MOST_IN_A_ROW)
    elif not parts[1:] and listed[1:] and all(map(is_full_name, listed)):
        if listed[2:] or listed[0].split()[-1] == listed[1].split()[-1]:
            return Parts(listed, True)
        # "García López, Ana María" is one person, as is plain beside "Lind, Bo".
        return (
            Parts([text], True) if column and _has_surname_first(column) else Parts(listed, False)
        )
    return Parts(parts, not parts[1:] or _are_whole(parts) or (is_plural and "; " not in text))


def _has_surname_first(column: Column) -> bool:
    halves = (cell[:NAME_LENGTH].split(", ", 1) for cell in column.values)
    return any(both[1:] and not _are_whole(both) for both in halves)


def _are_whole(names: Sequence[str]) -> bool:
    """Return whether there are several names, each of more than one word."""
    return len(names) > 1 and all(" " in name for name in names)
