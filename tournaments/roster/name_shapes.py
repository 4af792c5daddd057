"""What a text looks like: somebody's name, several names, or none."""

import re

_LONGEST = 60
_PARTICLES = {"van", "von", "der", "den", "de", "del", "la", "le", "da", "di", "dos", "bin", "al"}
_WORD = re.compile(r"[^\W\d_]+(?:['\u2019-][^\W\d_]+)*\.?")
_LABEL = re.compile(r":(?: |$)|\d[-/.:]\d+[-/.:]\d")  # "Reserves: 2", or a date


def is_full_name(text: str) -> bool:
    """Return whether the text is two to five words with capitals, as "Tova van Wren" is."""
    words = text.split() if len(text) <= _LONGEST else []
    return (
        2 <= len(words) <= 5
        and words[0][0].isupper()
        and all(_WORD.fullmatch(w) and (w[0].isupper() or w in _PARTICLES) for w in words)
    )


def is_unlike_a_name(text: str) -> bool:
    """Return whether a name is more like a label, a date or a number."""
    digits = sum(map(str.isdigit, text))
    return bool(_LABEL.search(text)) or digits > max(2, sum(map(str.isalpha, text)))


def with_lines_parted(cell: str) -> str:
    """Return a cell with a semicolon between its lines, if each is a full name."""
    lines = [line.strip() for line in cell.splitlines() if line.strip()]
    return "; ".join(lines) if lines[1:] and all(map(is_full_name, lines)) else cell
