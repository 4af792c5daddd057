"""What kind of file it is, told from its content, since its name may say anything."""

import re

from games.engine.language import gettext as _
from tournaments.roster.decoding import ENCODINGS, decode, not_a_list
from tournaments.roster.rows import MOST_BYTES, Row, UnreadableRoster
from tournaments.roster.text import text_rows
from tournaments.roster.workbook import workbook_rows

_MARKUP = re.compile(r'\s*(\{\\rtf|<\?xml|<!doctype|<html|<table|BEGIN:VCARD|\[?\s?\{\s*")', re.I)
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]")


def file_rows(data: bytes, chosen: str | None, warnings: list[str]) -> tuple[list[Row], str | None]:
    """Return the rows that hold anything, and the encoding if the file is text."""
    if len(data) > MOST_BYTES:
        message = _("The file is larger than %(most)s MB. Save just the list of entrants as CSV.")
        raise UnreadableRoster(message % {"most": MOST_BYTES >> 20})
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return workbook_rows(data, warnings), None
    # Office's old container, which also holds locked files.
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnreadableRoster(
            _("This is an old .xls file, or has a password. Save it as .xlsx or CSV, without one.")
        )
    if data.startswith(b"%PDF-"):
        raise UnreadableRoster(_("This is a PDF file. Copy the names out of it and paste them."))
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")):
        raise not_a_list()
    text, encoding = decode(data, chosen)
    # Any bytes decode in a chosen encoding, and a few dozen can pass for UTF-16.
    strays = 0 if encoding.startswith("utf-16") else 1
    if len(_CONTROL.findall(text)) > strays + len(text) // 100:
        raise not_a_list()
    if _MARKUP.match(text[:200]):
        raise UnreadableRoster(
            _("This is formatted text, not a plain list. Save it as CSV, or paste the names.")
        )
    if encoding == "cp1252" and not chosen and not text.isascii():
        message = _(
            "The file is read as %(encoding)s. If names look wrong, choose another encoding."
        )
        warnings.append(message % {"encoding": ENCODINGS[encoding]})
    return text_rows(text, warnings), encoding
