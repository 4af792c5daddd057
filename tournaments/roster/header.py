"""Where the table proper starts, and whether it starts with a header."""

from collections.abc import Sequence

from tournaments.roster.lists import is_heading
from tournaments.roster.rows import TOP_ROWS, Row
from tournaments.roster.titles import Owner, read_title
from tournaments.roster.values import has_address
from tournaments.roster.words import FIELDS, NAME_PARTS, meaning, plain


def find_header(rows: Sequence[Row]) -> int | None:
    """Return the index of the row that is most like a header, or None.

    A title such as "Players" is less like one.
    """
    top = rows[:TOP_ROWS]
    scores = [_score(row, top) for row in top]
    return scores.index(max(scores)) if any(scores) else None


def joined_header(upper: Row, lower: Row) -> Row | None:
    """Return one header for a survey's two rows of questions and their parts, if these are such."""
    fields = {meaning(cell) for cell in lower.filled}.intersection(FIELDS)
    is_titles = fields.intersection(NAME_PARTS) and (len(fields) > 1 or "Response" in lower.cells)
    has_gaps = any(title and not lower.at(at) for at, title in enumerate(upper.cells))
    if not (is_titles and has_gaps) or any(map(has_address, lower.cells)):
        return None
    cells, question = [], ""
    for at in range(max(len(upper.cells), len(lower.cells))):
        question, part = upper.at(at)[:200] or question, lower.at(at)
        if meaning(part) not in FIELDS:
            cells.append(upper.at(at) or part)
        else:  # The question may say whose name it is, but "Contact details" are one's own.
            cells.append(part if "contact" in plain(question) else f"{question} {part}".strip())
    return Row(upper.number, cells)


def count_titles(rows: Sequence[Row]) -> int:
    """Return how many rows stand above a table that has no header.

    In doubt, a row is an entrant.
    """
    for count, row in enumerate(rows[: min(TOP_ROWS, len(rows) - 1)], start=1):
        if len(row.filled) > 1 or is_heading(row):
            break
        rest = rows[count:]
        apart = rest[0].number > row.number + 1
        mostly_wide = 2 * sum(len(other.filled) > 1 for other in rest) > len(rest)
        if row.cells[-1].endswith((":", "?")) or (apart and mostly_wide):
            return count
    return 0


def _score(row: Row, top: Sequence[Row]) -> int:
    if any(map(has_address, row.cells)):
        return 0
    others = [other for other in top if other.cells != row.cells]
    titles = [
        cell
        for column, cell in enumerate(row.cells)
        # What comes again further down its column is a value, such as the role "Player".
        if cell and not any(other.at(column) == cell for other in others)
    ]
    fields = {meaning(title) for title in titles} - {None, "total"}
    if fields <= {"last", "seed"} and {"Last", "Seed"}.intersection(titles):
        return 0  # somebody's surname
    under_title = fields == {"player"} and row in top[:2] and not top[0].filled[1:]
    sure = len(fields) > 1 or under_title or "name" in row.quoted.casefold()
    if not sure and not _stands_out(row, top):
        return 0  # "Child" or "Nimi" in the midst of a list
    if not fields and row.filled[1:] and _mentions_names(titles):
        return 1
    return 3 * len(fields) - ("player" in fields)


def _mentions_names(cells: Sequence[str]) -> bool:
    """Return whether a longer title asks for a name, or two number their people."""
    titles = {cell: read_title(cell) for cell in cells}
    named = {c: t for c, t in titles.items() if t.field in NAME_PARTS and t.owner <= Owner.ALIAS}
    is_numbered = len(named) > 1 and any(title.number for title in named.values())
    return is_numbered or any(
        # Two words alone may be somebody, such as Nimi Rao.
        cell.count(" ") > 1 or "name" in cell.casefold() or (title.is_exact and not title.is_bare)
        for cell, title in named.items()
    )


def _stands_out(row: Row, top: Sequence[Row]) -> bool:
    """Return whether a row comes first, comes after a gap, or is wider than all above it."""
    above = [other for other in top if other.number < row.number]
    wider = all(len(other.filled) < len(row.filled) for other in above)
    return wider or above[-1].number < row.number - 1
