"""Plain lists, as typed or copied from a chat or an e-mail: one entrant to a line."""

import re

from games.engine.language import gettext as _
from tournaments.roster.answers import Reply, is_only_reply, read_reply
from tournaments.roster.rows import Row, gather, tidy
from tournaments.roster.values import has_address, is_handle

_MARKER = re.compile(
    r"""(?: [(\#]?\d{1,4} \s? (?:[.):]+-?|[-\u2013](?=\s)|\ufe0f?\u20e3)  # 1.  (1)  1 -  a keycap
          | [-*](?=\s|$|[^\W\d]) | [\u2013\u2014•·◦▪●✓✔✅☐☑]\ufe0f?
        ) (?!\d+\W) \s*""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"#?\d{1,4}(\s+|$)")
_REMARK = re.compile(r", | [-\u2013\u2014] | [(<]| (?=@|[+0]\d\d)")


def list_rows(lines: list[Row], warnings: list[str]) -> list[Row]:
    """Return the lines of a plain list as rows of a name, and an address or remark that follows."""
    if len(lines) == 1:
        lines = _spread(lines[0], warnings)
    rows = [Row(line.number, _cells(line.cells[0])) for line in _unmarked(lines, warnings)]
    return [row for row in rows if row.filled]


def is_heading(row: Row) -> bool:
    """Return whether a row is a line such as "Not coming:" or "Going (12)"."""
    text = row.cells[0]
    if row.cells[1:] or not is_only_reply(text):
        return False
    return text.endswith((":", ")")) or (" " in text and read_reply(text) is Reply.AWAY)


def unnumbered(rows: list[Row]) -> list[Row]:
    """Return the rows without the numbers or bullets that most of them start with.

    A list whose lines go on after the name is split like a table, but is still numbered.
    """
    marks = [_MARKER.match(row.cells[0]) for row in rows]
    if 2 * sum(bool(mark and mark.string[mark.end() :]) for mark in marks) <= len(rows):
        return rows
    cut = (
        Row(row.number, [row.cells[0][mark.end() if mark else 0 :], *row.cells[1:]])
        for row, mark in zip(rows, marks, strict=True)
    )
    return [row for row in cut if row.filled]


def _spread(line: Row, warnings: list[str]) -> list[Row]:
    """Split a line that holds everybody into a row for each.

    A single comma may be that of "Lind, Bo".
    """
    text = line.cells[0]
    parts = text.split(next((mark for mark in ";|" if mark in text), ","))
    if not parts[1:] or _is_quoted(text) or not (parts[2:] or all(map(has_address, parts))):
        return [line]
    warnings.append(_("The list is a single line, so each part of it is taken as an entrant."))
    return gather(Row(line.number, [tidy(part)]) for part in parts if part.strip())


def _unmarked(lines: list[Row], warnings: list[str]) -> list[Row]:
    """Return the lines without numbers and bullets, and without the chat before the first."""
    marks = [_MARKER.match(line.cells[0]) for line in lines]
    loose = [mark or _BARE_NUMBER.match(r.cells[0]) for mark, r in zip(marks, lines, strict=True)]
    # "50 Cent" is a name, unless most of the others have a number too.
    if sum(map(bool, loose)) > max(1, len(lines) / 2):
        marks = loose
    if not any(marks):
        return lines
    listed = 2 * sum(map(bool, marks)) >= len(lines)
    rows = []
    for line, mark in zip(lines, marks, strict=True):
        if mark:
            rows.append(Row(line.number, [line.cells[0][mark.end() :]]))
            continue
        if is_heading(line):
            rows.append(line)
            continue
        if listed and not rows:
            message = _("Row %(row)s: “%(text)s” stands above the list and is left out.")
        else:
            message = _("Row %(row)s: “%(text)s” has no number or bullet, so it may be no name.")
            rows.append(line)
        if listed:
            warnings.append(message % {"row": line.number, "text": line.quoted})
    return rows


def _cells(text: str) -> list[str]:
    """Return the name, and any addresses, username, telephone number or reply after it."""
    words = text.replace("<", " <").split()
    start = next((at for at, word in enumerate(words) if has_address(word)), 0)
    if start and all(has_address(word) or not word.isalnum() for word in words[start:]):
        name, end = " ".join(words[:start]), " ".join(words[start:])
        return [_unquoted(name.rstrip(" ,:-\u2013")), end.strip("<>()[],;")]
    if mark := _REMARK.search(text):
        name, remark = text[: mark.start()], text[mark.end() :].rstrip(")>")
        # In "Lind, bo" and "Kim, No", the second word is part of the name.
        is_whole = " " in name and not name.islower()
        is_reply = is_only_reply(remark) and (is_whole or read_reply(remark) is Reply.AWAY)
        is_detail = is_whole and mark[0] == ", " and any(map(str.isdigit, remark))  # "Year 5"
        if is_reply or is_detail or (is_handle(remark) and (is_whole or not remark.isalpha())):
            return [_unquoted(name), remark]
    return [_unquoted(text)]


def _is_quoted(text: str) -> bool:
    """Return whether the text is one quotation, with every mark inside it doubled."""
    return len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', "")


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"').strip() if _is_quoted(text) else text
