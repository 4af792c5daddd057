"""From an .xlsx workbook to rows. openpyxl parses with defusedxml, as that is installed."""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from warnings import catch_warnings
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from games.engine.language import gettext as _
from tournaments.roster.decoding import not_a_list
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

MOST_UNPACKED = 16 * 1024 * 1024
_MOST_SHEETS = 10
_LOWEST_ROW = 10 * MOST_ROWS  # empty rows cost time too
# A program may write a formula without its value. Read as empty, it would lose an entrant.
_NO_VALUE = re.compile(rb'<c r="\w{2,10}"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>|</c>)')


def workbook_rows(data: bytes, warnings: list[str]) -> list[Row]:
    """Return the rows of the sheet that holds the list, or raise UnreadableRoster."""
    try:
        with catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            return _best_sheet(_unpack(data), warnings)
    except UnreadableRoster:
        raise
    except Exception as error:  # openpyxl meets damage with errors of every kind
        message = _("The workbook is damaged or locked. Save it again as .xlsx or CSV.")
        raise UnreadableRoster(message) from error


def _unpack(data: bytes) -> BytesIO:
    """Return an uncompressed copy, so that no part can grow past the size that it declares."""
    unpacked = BytesIO()
    with ZipFile(BytesIO(data)) as source, ZipFile(unpacked, "w") as copy:
        parts, names = source.infolist(), source.namelist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED:
            message = _("The workbook unpacks to more than %(most)s MB. Save just the list as CSV.")
            raise UnreadableRoster(message % {"most": MOST_UNPACKED >> 20})
        if "mimetype" in names:
            raise UnreadableRoster(_("This is an OpenDocument file. Save it as .xlsx or CSV."))
        if not any(name.startswith("xl/") for name in names):
            raise not_a_list()
        for part in parts:
            if part.compress_type not in {ZIP_STORED, ZIP_DEFLATED}:
                raise BadZipFile  # the other methods cannot be unpacked a little at a time
            with source.open(part) as stream:
                copy.writestr(part.filename, stream.read(part.file_size))
    return unpacked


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
        yield ["" if value is None else str(value) for value in record]
