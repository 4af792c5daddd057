"""Rows of tidy cells, which every kind of file comes down to, and the limits on them."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from games.engine.language import gettext as _
from tournaments.roster.name_shapes import with_lines_parted

MOST_BYTES = 2 * 1024 * 1024
MOST_ROWS = 5000
MOST_COLUMNS = 256
MOST_CHARACTERS = 16_000_000  # in all the cells of a sheet, which can share one long text
TOP_ROWS = 20  # how far down a header is looked for
_LONGEST_VALUE = 300  # no name, address or title has more characters

# Chats and web pages leave these in copied text. Joiners stay, as emoji and Persian need them.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


class UnreadableRoster(Exception):
    """The file as a whole cannot be read. The message names the cause and the cure."""


class Row(NamedTuple):
    """The cells of one row, with its number."""

    number: int  # as the user sees it
    cells: list[str]

    def at(self, column: int | None) -> str:
        """Return the cell in a column, or "" if there is none."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def quoted(self) -> str:
        """The row as a message may quote it."""
        return shorten(", ".join(self.filled))


def tidy(text: str) -> str:
    """Return a cell's text with single spaces and no invisible characters.

    It is in NFC if it is short enough to be a value. The time to normalise a run of accents
    grows with the square of its length.
    """
    text = " ".join(text.translate(_INVISIBLE).split())
    return text if len(text) > _LONGEST_VALUE else unicodedata.normalize("NFC", text)


def shorten(text: str) -> str:
    """Return a cell as a message may quote it."""
    shown = "".join(character if character.isprintable() else "?" for character in text[:60])
    return shown + "…" if text[60:] else shown


def filled_rows(records: Iterable[Sequence[str]]) -> Iterator[Row]:
    """Yield each record that holds anything as a tidy row, numbered as in the file."""
    characters, tidy_once = 0, cache(lambda cell: tidy(with_lines_parted(cell)))
    for number, record in enumerate(records, start=1):
        if not any(record):
            continue
        characters += sum(map(len, record))
        if characters > MOST_CHARACTERS:
            message = _("The list has more than %(most)s million characters. Delete spare columns.")
            raise UnreadableRoster(message % {"most": MOST_CHARACTERS // 1_000_000})
        cells = [cell and tidy_once(cell) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells)


def gather(rows: Iterable[Row]) -> list[Row]:
    """Return the rows as a list, or raise UnreadableRoster if they are too many or too wide.

    It stops early in a file that is far too long. A title and a header are allowed for.
    """
    gathered = list(islice(rows, MOST_ROWS + TOP_ROWS + 1))
    if len(gathered) > MOST_ROWS + TOP_ROWS:
        raise too_many_rows()
    if width(gathered) > MOST_COLUMNS:
        message = _(
            "The list has more than %(most)s columns. Put each entrant on a row of its own."
        )
        raise UnreadableRoster(message % {"most": MOST_COLUMNS})
    return gathered


def width(rows: Iterable[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)


def too_many_rows() -> UnreadableRoster:
    """Return the error for a list that is too long."""
    message = _("The list has more than %(most)s rows. Delete the spare ones, or split it.")
    return UnreadableRoster(message % {"most": MOST_ROWS})
