"""What may be typed as a username or a name, and how names are compared."""

import unicodedata
from functools import lru_cache

from anyascii import anyascii
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

USERNAME_LENGTH = 30
NAME_LENGTH = 40
KEY_LENGTH = 255  # of a folded name, in which one letter may become several

# One alphabet, so that no username can pass for another with a Cyrillic or Greek twin of a letter.
validate_username = RegexValidator(
    r"\A[A-Za-z0-9][A-Za-z0-9._-]*\Z",
    _(
        "Use only the letters a to z, numbers, and . _ or - after the first. "
        "Your name at the table can be in any alphabet."
    ),
)

# These would turn the text around a name backwards.
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Unicode files these as letters or symbols, yet they show nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


# Released migrations import this as `accounts.names.validate_name`, so it keeps that path.
def validate_name(name: str) -> None:
    """Raise ValidationError if a name shows nothing, or holds control characters."""
    for character in name:
        control = unicodedata.category(character) in {"Cc", "Cs", "Zl", "Zp"}
        if control or unicodedata.bidirectional(character) in _REORDERING:
            raise ValidationError(_("A name cannot hold line breaks or hidden control characters."))
    if not any(unicodedata.category(c)[0] in "LNS" and c not in _BLANKS for c in name):
        raise ValidationError(_("A name needs at least one letter, number or picture."))


# Its results are stored, so changing them needs a migration that fills every `NameKeyField` again.
def fold_name(name: str) -> str:
    """Return the key by which a name is found, sorted and likened to another.

    It has no case, accents or apostrophes, other punctuation is a space, and other alphabets are
    spelt in a to z. Different people's names can share a key, so it is only a reason to ask.
    """
    # Cut first, since the time to normalise a run of accents grows with the square of its length.
    text = unicodedata.normalize("NFC", name.strip()[:KEY_LENGTH].casefold())
    key = " ".join("".join(map(_fold_character, text)).split())
    # With nothing left it stands as typed, or a search for "..." would find everybody.
    return (key or text)[:KEY_LENGTH]


@lru_cache(4096)
def _fold_character(character: str) -> str:
    kind, spelt = unicodedata.category(character), anyascii(character).lower()
    if spelt in ("'", "`") or (not spelt and kind not in ("Lo", "So")):
        return ""
    if character in _BLANKS:
        return " "
    # A picture stays one, or a cat's face would find Catherine. So does a letter with no spelling.
    if not spelt or (kind == "So" and not spelt.isalnum()):
        return character
    return "".join(one if one.isalnum() else " " for one in spelt if one not in "'`")
