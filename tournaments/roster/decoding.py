"""From bytes to text. Statistical guessers misspell names, so the rule is fixed and visible."""

import codecs
import re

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
FALLBACK = "cp1252"

# The mark of UTF-32 begins like that of UTF-16, so it is tried first.
_MARKED = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_BINARY = re.compile(r"[\x00-\x06\x0e-\x19]")


def decode(data: bytes, chosen: str | None) -> tuple[str, str]:
    """The text and its encoding. A byte that fits no letter becomes U+FFFD, which no name takes."""
    chosen = chosen and _known(chosen)
    encoding = _marked(data) or chosen or _guess(data)
    text = data.decode(encoding, errors="replace").strip("\ufeff\x00\x1a")
    if len(_BINARY.findall(text)) > 1 + len(text) // 100:
        raise not_a_list()
    return text, encoding


def not_a_list() -> UnreadableRoster:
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


def _marked(data: bytes) -> str | None:
    return next((name for name in _MARKED if data.startswith("\ufeff".encode(name))), None)


def _guess(data: bytes) -> str:
    # In UTF-16, spaces, line ends and Latin letters have a zero byte, always on the same side.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > 1 + len(data) // 40:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return FALLBACK
    return "utf-8"
