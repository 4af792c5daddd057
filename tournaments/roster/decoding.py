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
_GUESSED = ("ascii", "utf-8", "utf-16-le", "utf-16-be", "cp1252")
# The mark of UTF-32 begins like that of UTF-16, so it comes first.
_MARKS = {
    "\ufeff".encode(name): name
    for name in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
}


def decode(data: bytes, chosen: str | None) -> tuple[str, str]:
    """Return a file's text, and its encoding as a key of `ENCODINGS`.

    Only a file that neither states its encoding by a mark nor has one chosen is guessed at. A byte
    that fits no letter becomes U+FFFD, which no name takes.
    """
    chosen = chosen and _known(chosen)
    stated = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    encoding = stated or chosen or _guess(data)
    return data.decode(encoding, errors="replace").strip("\ufeff\x00\x1a"), encoding


def _guess(data: bytes) -> str:
    import chardet  # slow to import, and seldom needed

    # Old programs end a file with these bytes, and a short list would pass for binary.
    length = len(data.rstrip(b"\x00\x1a")) or 1
    found = chardet.detect(data, include_encodings=_GUESSED, max_bytes=length, compat_names=False)
    if (encoding := found["encoding"]) is None:
        raise not_a_list()
    return "utf-8" if encoding == "ascii" else encoding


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
