"""What may be typed as a username, and as the name that other players see."""

import unicodedata

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

USERNAME_LENGTH = 30
NAME_LENGTH = 40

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
