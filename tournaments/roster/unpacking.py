"""Unpacking a workbook, and refusing one that would cost too much to read.

openpyxl makes an object of every XML element, and a few kilobytes can unpack to millions of
them. So they are counted first.
"""

import re
from contextlib import suppress
from io import BytesIO
from xml.parsers.expat import ExpatError, ParserCreate
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from games.engine.language import gettext as _
from tournaments.roster.decoding import not_a_list
from tournaments.roster.rows import UnreadableRoster

MOST_UNPACKED = 16 * 1024 * 1024
MOST_PARTS = 2000
MOST_ELEMENTS = 1_500_000  # more than a spreadsheet program can put in MOST_UNPACKED
MOST_IN_A_ROW = 16_384  # cells, as in Excel
MOST_SETTINGS = 200_000  # elements outside rows and shared texts. Excel allows 65,490 styles

# These can be large in a real workbook, and no cell's value depends on them.
_UNREAD = re.compile(r"xl/(calcChain|comments|externalLinks|media|pivot|threaded)|.*\.vml$")


def unpack(data: bytes) -> BytesIO:
    """Return an uncompressed copy, so that no part can grow past the size that it declares."""
    unpacked, count = BytesIO(), _ElementCount()
    with ZipFile(BytesIO(data)) as source, ZipFile(unpacked, "w") as copy:
        parts, names = source.infolist(), source.namelist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED:
            message = _("The workbook unpacks to more than %(most)s MB. Save just the list as CSV.")
            raise UnreadableRoster(message % {"most": MOST_UNPACKED >> 20})
        if "mimetype" in names:
            raise UnreadableRoster(_("This is an OpenDocument file. Save it as .xlsx or CSV."))
        if not any(name.startswith("xl/") for name in names):
            raise not_a_list()
        if len(parts) > MOST_PARTS:
            message = _("The workbook has more than %(most)s parts. Save just the list as CSV.")
            raise UnreadableRoster(message % {"most": MOST_PARTS})
        for part in parts:
            if part.compress_type not in {ZIP_STORED, ZIP_DEFLATED}:
                raise BadZipFile  # the other methods cannot be unpacked a little at a time
            with source.open(part) as stream:
                content = b"" if _UNREAD.match(part.filename) else stream.read(part.file_size)
            count.add(content)
            copy.writestr(part.filename, content)
    return _Metered(unpacked.getvalue())


class _Metered(BytesIO):
    """A file that can be read only a few times over.

    A sheet is read twice at most, unless the workbook lists it again and again.
    """

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.allowance = 3 * len(data)

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.allowance -= len(data)
        if self.allowance < 0:
            raise BadZipFile
        return data


class _ElementCount:
    """Counts the XML elements of a workbook, and raises UnreadableRoster at the first too many."""

    def __init__(self) -> None:
        self.elements = self.settings = 0
        self.depth = 0  # inside a row or a shared text, which openpyxl holds one at a time
        self.cells = 0  # of that row

    def add(self, part: bytes) -> None:
        self.depth, parser = 0, ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.StartDoctypeDeclHandler = self.doctype
        with suppress(ExpatError):  # not XML. If the part is needed, openpyxl stops there too
            parser.Parse(part, True)

    def start(self, name: str, attributes: object) -> None:
        self.elements += 1
        if self.elements > MOST_ELEMENTS:
            raise UnreadableRoster(
                _("The workbook has too many cells, full or empty. Save just the list as CSV.")
            )
        if self.depth:
            self.cells += self.depth == 1
            self.depth += 1
            if self.cells > MOST_IN_A_ROW:
                message = _("A row has more than %(most)s cells. Save just the list as CSV.")
                raise UnreadableRoster(message % {"most": MOST_IN_A_ROW})
        elif name.rpartition(":")[2] in ("row", "si"):
            self.depth, self.cells = 1, 0
        else:
            self.settings += 1
            if self.settings > MOST_SETTINGS:
                raise UnreadableRoster(
                    _("The workbook has too many styles or settings. Save just the list as CSV.")
                )

    def end(self, name: str) -> None:
        if self.depth:
            self.depth -= 1

    def doctype(self, *declaration: object) -> None:
        raise BadZipFile  # no workbook has one, and its entities could multiply the elements
