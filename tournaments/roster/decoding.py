"""From the bytes of a list to its text."""

import codecs

from games.engine.language import gettext as _
from tournaments.roster.rows import UnreadableRoster, shorten

ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "cp1257": "Windows-1257",
    "iso8859-2": "ISO 8859-2",
    "iso8859-15": "ISO 8859-15",
    "mac-roman": "Mac Roman",
    "cp850": "DOS 850",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32-le": "UTF-32 LE",
    "utf-32-be": "UTF-32 BE",
}
# Left to choose among the code pages, chardet would misspell the names of a short list.
_UNMARKED = ("ascii", "utf-8", "utf-16-le", "utf-16-be", "cp1252")
_MARKED = ("utf-8-sig", "utf-16", "utf-32")  # its answers for a file with a byte-order mark


def decode(data: bytes, chosen: str | None) -> tuple[str, str]:
    """Return a file's text, and its encoding as a key of `ENCODINGS`.

    A byte-order mark wins over a chosen encoding. A byte that fits no letter becomes U+FFFD,
    which no name takes.
    """
    import chardet  # slow to import, and seldom needed

    chosen = chosen and _known(chosen)
    # Old programs end a file with these bytes, and a short list would pass for binary.
    length = len(data.rstrip(b"\x00\x1a")) or 1
    found = chardet.detect(
        data, include_encodings=_UNMARKED + _MARKED, max_bytes=length, compat_names=False
    )["encoding"]
    encoding = found if found in _MARKED else chosen or found
    if encoding is None:
        raise not_a_list()
    text = data.decode(encoding, errors="replace").strip("\ufeff\x00\x1a")
    return text, _as_offered(encoding, data)


def not_a_list() -> UnreadableRoster:
    """Return the error for a file that is neither text nor a workbook."""
    return UnreadableRoster(
        _("This file is not text or a workbook. Save the list as CSV or .xlsx, or paste the names.")
    )


def _known(name: str) -> str:
    try:
        if (codec := codecs.lookup(name).name) in ENCODINGS:
            return codec
    except (LookupError, ValueError):
        pass
    message = _("The encoding “%(name)s” is not known here. Choose one of %(known)s.")
    raise UnreadableRoster(message % {"name": shorten(name), "known": ", ".join(ENCODINGS)})


def _as_offered(encoding: str, data: bytes) -> str:
    """Return the name under which `ENCODINGS` offers one of chardet's answers."""
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if data.startswith(codecs.BOM_LE) else "-be")
    return "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding
