"""From an .xlsx workbook to rows. openpyxl parses with defusedxml, as that is installed."""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from warnings import catch_warnings

from games.engine.language import gettext as _
from tournaments.roster.header import find_header
from tournaments.roster.rows import (
    MOST_COLUMNS,
    MOST_ROWS,
    Row,
    UnreadableRoster,
    filled_rows,
    gather,
    shorten,
    too_many_rows,
)
from tournaments.roster.unpacking import unpack

_MOST_SHEETS = 10
_LOWEST_ROW = 10 * MOST_ROWS  # empty rows cost time too
# A program may write a formula without its value. Read as empty, it would lose an entrant.
_NO_VALUE = re.compile(rb'<c r="\w{2,10}"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>|</c>)')


def workbook_rows(data: bytes, warnings: list[str]) -> list[Row]:
    """Return the rows of the sheet that holds the list, or raise UnreadableRoster."""
    try:
        with catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            return _best_sheet(unpack(data), warnings)
    except UnreadableRoster:
        raise
    except Exception as error:  # openpyxl meets damage with errors of every kind
        if _ran_out_of_memory(error):
            raise MemoryError from None
        message = _("The workbook is damaged or locked. Save it again as .xlsx or CSV.")
        raise UnreadableRoster(message) from error


def _ran_out_of_memory(error: BaseException | None) -> bool:
    """Return whether an error is a MemoryError, or came of clearing up after one."""
    return bool(error and (isinstance(error, MemoryError) or _ran_out_of_memory(error.__context__)))


def _best_sheet(file: BytesIO, warnings: list[str]) -> list[Row]:
    """Return the rows of the first sheet with a header, or else of the first with anything."""
    from openpyxl import load_workbook  # slow to import, and seldom needed

    worked_out = not _NO_VALUE.search(file.getvalue())
    book = load_workbook(file, read_only=True, data_only=worked_out, keep_links=False)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    title, best = "", list[Row]()
    for sheet in sheets[:_MOST_SHEETS]:
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = gather(filled_rows(_texts(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True))))
        headed = find_header(rows) is not None
        if headed or not best:
            title, best = sheet.title, rows
        if headed:
            break
    if sheets[1:]:
        warnings.append(_("Only the sheet “%(title)s” is read.") % {"title": shorten(title)})
    return best


def _texts(records: Iterable[tuple[object, ...]]) -> Iterator[list[str]]:
    for number, record in enumerate(records, start=1):
        if number > _LOWEST_ROW:
            raise too_many_rows()
        is_empty = record.count(None) == len(record)
        yield [] if is_empty else ["" if value is None else str(value) for value in record]
