"""Which column holds which field."""

import re
from collections.abc import Callable, Sequence
from itertools import filterfalse, islice

from games.engine.language import gettext as _
from tournaments.roster.rows import Row, width
from tournaments.roster.values import has_address, is_nothing, is_number
from tournaments.roster.words import FIELDS, hint, meaning

_ANSWERS = {"yes", "no", "y", "n", "x", "true", "false", "ja", "nein", "oui", "non", "paid"}
_DATE = re.compile(r"\d+[-/.:]\d+")


def guess_columns(head: Row | None, body: Sequence[Row], warnings: list[str]) -> dict[str, int]:
    """Return the column of each field, found by its title, and failing that by what is in it."""
    titles = head.cells if head else []
    named = _titled(meaning, titles, body)
    columns: dict[str, int] = {f: named[f] for f in ("email", "seed") if f in named}
    if "email" not in columns and (found := _holding(has_address, body)):
        columns["email"] = found[0]  # Google Forms calls it "Username"
    names = _names_by_title(titles, body) or _names_by_content(body, warnings)
    columns = {field: c for field, c in columns.items() if c not in names.values()} | names
    if names and not head:
        # Numbers to the left of the names only count the rows.
        numbers = [c for c in _holding(is_number, body) if c > max(names.values())]
        if len(numbers) == 1:
            columns["seed"] = numbers[0]
            message = _(
                "There is no header, so the numbers in column %(column)s are taken as seeds."
            )
            warnings.append(message % {"column": numbers[0] + 1})
        elif numbers:
            warnings.append(_("Several columns hold numbers. If one is the seed, choose it."))
    for column, title in enumerate(titles):
        field = meaning(title)
        if field in columns and columns[field] != column and column not in columns.values():
            message = _(
                "Column %(column)s, “%(title)s”, is not read, as column %(used)s has that part."
            )
            warnings.append(
                message % {"column": column + 1, "title": title, "used": columns[field] + 1}
            )
    return {field: columns[field] for field in FIELDS if field in columns}


def _titled(
    read: Callable[[str], str | None], titles: Sequence[str], body: Sequence[Row]
) -> dict[str, int]:
    """Return each field's first column that is not empty.

    Microsoft Forms adds an empty "Name".
    """
    columns: dict[str, int] = {}
    for column, field in enumerate(map(read, titles)):
        if field and (field not in columns or not _sample(body, columns[field])):
            columns[field] = column
    return columns


def _sample(body: Sequence[Row], column: int) -> list[str]:
    cells = filter(None, (row.at(column) for row in body))
    return list(islice(filterfalse(is_nothing, cells), 200))


def _names_by_title(titles: Sequence[str], body: Sequence[Row]) -> dict[str, int]:
    named = _titled(meaning, titles, body)
    if not named.keys() & {"name", "first", "player"}:
        named = _titled(hint, titles, body) | named
    halves: dict[str, int] = {f: named[f] for f in ("first", "last") if f in named}
    if len(halves) == 2:
        return halves
    if "name" not in named:
        return {"name": named["player"]} if "player" in named else halves
    # Beside "Vorname", "Name" is the last name; beside "Cognome", "Nome" is the first.
    for half, column in halves.items():
        if any(row.at(column) not in row.at(named["name"]) for row in body):
            return halves | {"last" if half == "first" else "first": named["name"]}
    return {"name": named["name"]}


def _names_by_content(body: Sequence[Row], warnings: list[str]) -> dict[str, int]:
    if width(body) == 1:
        return {"name": 0}
    found = _holding(_is_wordy, body)
    if not found:
        return {}
    first = found[0]
    if first + 1 in found and first in _holding(lambda cell: " " not in cell, body):
        message = _("Columns %(first)s and %(last)s are taken as first and last names.")
        warnings.append(message % {"first": first + 1, "last": first + 2})
        return {"first": first, "last": first + 1}
    if found[1:]:
        warnings.append(_("Column %(column)s is taken as the names.") % {"column": first + 1})
    return {"name": first}


def _is_wordy(cell: str) -> bool:
    other = has_address(cell) or _DATE.match(cell) or cell.casefold() in _ANSWERS
    return not other and any(map(str.isalpha, cell))


def _holding(fits: Callable[[str], bool], body: Sequence[Row]) -> list[int]:
    """Return the columns in which at least half of the filled cells fit."""
    found = []
    for column in range(width(body)):
        cells = _sample(body, column)
        if cells and 2 * sum(map(fits, cells)) >= len(cells):
            found.append(column)
    return found
