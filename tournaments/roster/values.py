"""One cell as a name, an e-mail address or a seed."""

import re
import unicodedata

from games.engine.language import gettext as _
from tournaments.roster.rows import shorten

NAME_LENGTH = 40
HIGHEST_SEED = 512

# The rule for names is that of `accounts.names`, which needs Django.
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"

_ATOM = r"[a-zA-Z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[^\W_]+(?:-+[^\W_]+)*"
_EMAIL = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+(?=..){_LABEL}")
_WRAPPED = re.compile(r"(?:[^<>@]*<)?(?:mailto:)?([^<>]*)>?", re.IGNORECASE)
_BETWEEN_ADDRESSES = re.compile(r"[\s,;:|/<>()]+")
_HANDLE = re.compile(
    r"@[\w.]+|[a-z][a-z0-9_.]+|[A-Za-z]+[0-9_][\w.]*|[A-Z][a-z]+[A-Z]|[+(0][0-9 ()/.-]{7,}"
)
# Spreadsheets write 2 as 2.0 or 2,00. Not three zeros: 1.000 may be a thousand.
_WHOLE = re.compile(r"[#'+]?(\d{1,9})(?:[.,]0{0,2})?")
_FORMULA = re.compile(r'#(N/A|NV|[A-Z/0]+[!?])|=[A-Za-z"$].+')
_NOTHING = {"", "-", "--", "\u2013", "\u2014", "n/a", "na", "none", "null", "anonymous"}


class BadValue(Exception):
    """A cell cannot be what its column holds."""


def is_nothing(text: str) -> bool:
    """Return whether a cell is empty or stands for nothing, as "n/a" does."""
    return text.casefold() in _NOTHING


def is_number(text: str) -> bool:
    return bool(_WHOLE.fullmatch(text))


def has_address(text: str) -> bool:
    """Return whether something like an e-mail address is in the text."""
    return bool(re.search(r"\w@[\w-]+\.\w", text))


def addresses_in(text: str) -> list[str]:
    """Return each word of the text that has an @ inside it."""
    return [word for word in _BETWEEN_ADDRESSES.split(text) if "@" in word[1:]]


def is_handle(text: str) -> bool:
    """Return whether the text looks like a username or a telephone number, and not a name."""
    return bool(_HANDLE.fullmatch(text[:60]))


def read_name(text: str) -> str:
    """Return a cell as a name, or raise BadValue with the reason."""
    if not text:
        raise BadValue(_("The name is missing."))
    if "\ufffd" in text:
        message = _("Some letters of “%(text)s” cannot be read. Choose another encoding.")
    elif has_address(text):
        message = _("“%(text)s” has an e-mail address where the name should be.")
    elif len(text) > NAME_LENGTH:
        message = _("The name “%(text)s” is longer than %(most)s characters.")
    elif any(map(_is_control, text)):
        message = _("The name “%(text)s” holds hidden control characters. Type it again.")
    elif not any(unicodedata.category(c)[0] in "LNS" and c not in _BLANKS for c in text):
        message = _("The name “%(text)s” needs at least one letter, number or picture.")
    elif _FORMULA.fullmatch(text):
        message = _("“%(text)s” is a spreadsheet's error or formula. Type the name.")
    else:
        return text
    raise BadValue(message % {"text": shorten(text), "most": NAME_LENGTH})


def read_email(text: str) -> str | None:
    """Return a cell's e-mail address, or None if it is empty. Raise BadValue for anything else."""
    if is_nothing(text):
        return None
    if len(text) <= 254 and (found := _WRAPPED.fullmatch(text)) and _EMAIL.fullmatch(found[1]):
        return found[1]
    message = _("“%(text)s” is not an e-mail address. Give one address, or leave it empty.")
    raise BadValue(message % {"text": shorten(text)})


def read_seed(text: str) -> int | None:
    """Return a cell's seed, or None if it is empty. Raise BadValue for anything else."""
    if is_nothing(text):
        return None
    if (found := _WHOLE.fullmatch(text)) and 1 <= int(found[1]) <= HIGHEST_SEED:
        return int(found[1])
    message = _("The seed “%(text)s” is not a whole number from 1 to %(most)s.")
    raise BadValue(message % {"text": shorten(text), "most": HIGHEST_SEED})


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in {"Cc", "Cs"}
        or unicodedata.bidirectional(character) in _REORDERING
    )
