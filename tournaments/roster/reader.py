"""From a file to entrants, with all that the organiser should know before importing them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from games.engine.language import gettext as _
from tournaments.roster.columns import guess_columns
from tournaments.roster.files import file_rows
from tournaments.roster.header import count_titles, find_header
from tournaments.roster.rows import MOST_ROWS, Row, UnreadableRoster, shorten, too_many_rows, width
from tournaments.roster.values import BadValue, read_email, read_name, read_seed
from tournaments.roster.words import FIELDS, meaning

T = TypeVar("T")


@dataclass(frozen=True)
class Entry:
    """One entrant, as read from a row."""

    name: str
    email: str | None
    seed: int | None
    row: int  # as the user sees it


@dataclass(frozen=True)
class Reading:
    """The entrants of a list, what is wrong with it, and how it was read."""

    entrants: list[Entry]  # from the rows that have no problem
    problems: list[str]  # with any, nothing may be imported
    warnings: list[str]
    titles: list[str]  # for each column its header, or else a sample
    columns: dict[str, int]
    header: bool
    encoding: str | None  # None for a workbook


def read_roster(
    data: bytes,
    *,
    encoding: str | None = None,
    columns: Mapping[str, int] | None = None,
    header: bool | None = None,
) -> Reading:
    """Read a list. Whatever is given as None is worked out; columns count from 0."""
    warnings: list[str] = []
    rows, encoding = file_rows(data, encoding, warnings)
    if not rows:
        raise UnreadableRoster(
            _("The list is empty, or has no names. Put each entrant on a row of its own.")
        )
    head, body = _table(rows, header, warnings)
    if len(body) > MOST_ROWS:
        raise too_many_rows()
    titles = _titles([head, *body] if head else body)
    used = guess_columns(head, body, warnings) if columns is None else dict(columns)
    problems = _unusable(used, len(titles), body)
    entrants = [] if problems else _entrants(head, body, used, problems, warnings)
    if not entrants and not problems:
        problems.append(_("No row has a name. Choose the column that holds the names."))
    warnings += _repeats(entrants)
    return Reading(entrants, problems, warnings, titles, used, head is not None, encoding)


def _table(
    rows: list[Row], header: bool | None, warnings: list[str]
) -> tuple[Row | None, list[Row]]:
    """Return the header, if there is one, and the rows of entrants."""
    found = find_header(rows)
    start = count_titles(rows) if found is None else found
    above = _("Row %(row)s: “%(text)s” stands above the list and is left out.")
    warnings += [above % {"row": row.number, "text": row.quoted} for row in rows[:start]]
    head, body = None, rows[start:]
    if header or (header is None and found is not None):
        head = body[0]
        body = [row for row in body if row.cells != head.cells]  # it may be repeated on each page
    elif body[1:] and not body[0].filled[1:] and all(row.filled[1:] for row in body[1:]):
        message = _("Row %(row)s: “%(text)s” may be a title, but is taken as an entrant.")
        warnings.append(message % {"row": body[0].number, "text": body[0].quoted})
    if body[1:] and meaning(body[-1].filled[0].rstrip("0123456789")) == "total":
        total = body.pop()
        message = _("Row %(row)s: “%(text)s” looks like a total and is left out.")
        warnings.append(message % {"row": total.number, "text": total.quoted})
    return head, body


def _titles(rows: Sequence[Row]) -> list[str]:
    firsts = (next((row.at(c) for row in rows if row.at(c)), "") for c in range(width(rows)))
    return [shorten(cell) for cell in firsts]


def _unusable(columns: Mapping[str, int], count: int, body: Sequence[Row]) -> list[str]:
    if not body:
        return [_("The list has a header, but no entrants below it.")]
    if not columns.keys() <= set(FIELDS) or not all(0 <= c < count for c in columns.values()):
        return [_("A chosen column does not exist. The list has %(count)s.") % {"count": count}]
    if not columns.keys() & {"name", "first", "last"}:
        return [_("No column of names was found. Choose the one that holds them.")]
    if len(set(columns.values())) < len(columns):
        return [_("One column is chosen twice. Choose each for one thing only.")]
    return []


def _entrants(
    head: Row | None,
    body: Sequence[Row],
    columns: Mapping[str, int],
    problems: list[str],
    warnings: list[str],
) -> list[Entry]:
    def read(reader: Callable[[str], T], text: str) -> T | None:
        try:
            return reader(text)
        except BadValue as error:
            problems.append(_("Row %(row)s: %(cause)s") % {"row": row.number, "cause": error})
            return None

    titles = head.cells if head else []
    particles = [column for column, title in enumerate(titles) if meaning(title) == "particle"]
    parts = [columns.get("first"), *particles, columns.get("last")]
    entrants = []
    for row in body:
        comment = row.cells[0].startswith("# ") and not row.cells[1:]
        if comment or not any(map(row.at, columns.values())):
            message = _("Row %(row)s: “%(text)s” has no name and is left out.")
            warnings.append(message % {"row": row.number, "text": row.quoted})
            continue
        if titles and len(row.cells) > len(titles):
            message = _("Row %(row)s has more cells than the header. Check that its name is whole.")
            warnings.append(message % {"row": row.number})
        before = len(problems)
        joined = " ".join(filter(None, map(row.at, parts)))
        name = read(read_name, row.at(columns.get("name")) or joined)
        email = read(read_email, row.at(columns.get("email")))
        seed = read(read_seed, row.at(columns.get("seed")))
        if name and len(problems) == before:
            entrants.append(Entry(name, email, seed, row.number))
    return entrants


def _repeats(entrants: Sequence[Entry]) -> list[str]:
    names: dict[str, Entry] = {}
    seeds: dict[int, Entry] = {}
    warnings = []
    for entry in entrants:
        if (first := names.setdefault(entry.name.casefold(), entry)) is not entry:
            message = _("Rows %(first)s and %(row)s are both called “%(name)s”. Both are kept.")
            warnings.append(message % {"first": first.row, "row": entry.row, "name": entry.name})
        if entry.seed and (first := seeds.setdefault(entry.seed, entry)) is not entry:
            message = _("Rows %(first)s and %(row)s both have seed %(seed)s.")
            warnings.append(message % {"first": first.row, "row": entry.row, "seed": entry.seed})
    return warnings
