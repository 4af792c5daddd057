"""From text to rows. `csv.Sniffer` would split "Mary Ann", so the separator is chosen here."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from games.engine.language import gettext as _
from tournaments.roster.header import find_header
from tournaments.roster.lists import list_rows, unnumbered
from tournaments.roster.rows import MOST_COLUMNS, Row, UnreadableRoster, filled_rows, gather
from tournaments.roster.values import has_address, is_number

_SEPARATORS = "\t;|,"  # the least likely to be part of a name comes first
# The look-behind keeps a long run of returns from being scanned again from each of them.
_LINE_END = re.compile(r"(?<!\r)\r*\n|[\r\v\f\x85\u2028\u2029]")
_EXCEL_HINT = re.compile(r'"?sep=([^"])"?\W*', re.IGNORECASE)
# What frames a list that was copied from Markdown or a terminal.
_RULE = re.compile(r"(?=.*(---|===))[-=_+|: ]+|```\w*")
_END = "\x00end"


def text_rows(text: str, warnings: list[str]) -> list[Row]:
    """Return the rows of a text, which may be a table with separators or a plain list."""
    lines = ["" if line and _RULE.fullmatch(line) else line for line in _LINE_END.split(text)]
    if stated := _EXCEL_HINT.fullmatch(lines[0]):
        return gather(_split(["", *lines[1:]], stated[1]))
    if separator := _separator(list(islice(filter(str.strip, lines), 200))):
        return unnumbered(gather(_split(lines, separator)))
    return list_rows(gather(filled_rows([line] for line in lines)), warnings)


def _split(lines: list[str], separator: str) -> Iterator[Row]:
    # An open quotation mark swallows the rest of the file, and then the end mark too.
    source = (line + "\n" for line in chain(lines, [_END]))
    try:
        for row in filled_rows(csv.reader(source, delimiter=separator, skipinitialspace=True)):
            if row.cells == [_END]:
                return
            if row.cells[-1].endswith(_END):
                message = _("Row %(row)s opens a quotation mark that is never closed. Remove it.")
                raise UnreadableRoster(message % {"row": row.number})
            yield row
    except csv.Error:
        message = _("One cell is far too long. Look for a quotation mark that is never closed.")
        raise UnreadableRoster(message) from None


def _separator(sample: list[str]) -> str | None:
    """Return a table's separator, or None for a plain list, in which "Lind, Bo" is one name."""
    tables = {s: _try(sample, s) for s in _SEPARATORS if any(s in line for line in sample)}
    headers = {s: rows[at] for s, rows in tables.items() if (at := find_header(rows)) is not None}
    for separator, header in headers.items():
        if len(header.cells) > 1:
            return separator
    # One that leaves a name with its address only stands between addresses.
    tables = {s: rows for s, rows in tables.items() if not _has_name_with_address(rows)}
    for separator, rows in tables.items():
        marked = sum(separator in line for line in sample)
        if 2 * marked >= len(sample) and _is_table(sample, rows, separator, separator in headers):
            return separator
    return next((s for s, rows in tables.items() if s not in headers and _has_details(rows)), None)


def _try(sample: list[str], separator: str) -> list[Row]:
    rows = []
    with suppress(UnreadableRoster):  # the sample may end inside a quoted cell
        for row in _split(sample, separator):
            rows.append(Row(row.number, row.cells[:MOST_COLUMNS]))
    return rows


def _is_table(sample: list[str], rows: list[Row], separator: str, one_title: bool) -> bool:
    if all(len(row.cells) == 1 for row in rows):
        return any(line.rstrip().endswith(separator) for line in sample)
    if len(sample) == 1 and (len(rows[0].filled) > 2 or all(map(has_address, rows[0].filled))):
        return _has_details(rows)  # or else everybody is on one line
    if separator != ",":
        return True
    # Programs put no space after a comma. People who write "Lind, Bo" do.
    by_program = any(re.search(r",\S", line) for line in sample)
    return _has_details(rows) or (by_program and not one_title)


def _has_name_with_address(rows: list[Row]) -> bool:
    split = [row.cells[:2] for row in rows if row.cells[1:]]
    return bool(split) and all(" " in a and has_address(a) and has_address(b) for a, b in split)


def _has_details(rows: list[Row]) -> bool:
    """Return whether splitting sets an address or a number apart from a name."""
    return any(
        is_number(cell) or (has_address(cell) and " " not in cell)
        for row in rows
        if len(row.filled) > 1
        for cell in row.cells
    )
