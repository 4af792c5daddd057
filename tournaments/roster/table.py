"""A list by column, with what its title says and a sample of its cells."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import filterfalse, islice
from typing import NamedTuple

from tournaments.roster.rows import Row, shorten, width
from tournaments.roster.titles import Title, read_title
from tournaments.roster.values import is_nothing

_SAMPLE = 200


class Column(NamedTuple):
    """One column, as far as is needed to guess what it holds."""

    at: int
    text: str  # of its title
    title: Title
    sample: list[str]  # its first filled cells
    values: list[str]  # its first different ones

    def mostly(self, fits: Callable[[str], object]) -> bool:
        """Return whether at least half of the filled cells fit."""
        return bool(self.sample) and 2 * sum(map(bool, map(fits, self.sample))) >= len(self.sample)

    @property
    def label(self) -> str:
        """The column as a message names it, such as: 3 (“Player”)."""
        return f"{self.at + 1} (“{shorten(self.text)}”)" if self.text else str(self.at + 1)


def columns_of(head: Row | None, body: Sequence[Row]) -> list[Column]:
    """Return the columns of a list. A title that comes again is that of the row's next person."""
    columns, seen = [], Counter[str]()
    for at in range(width([head, *body] if head else body)):
        text = head.at(at) if head else ""
        seen[text] += 1
        title = read_title(text)
        if text and seen[text] > 1 and not title.number:
            title = title._replace(number=seen[text])
        cells = list(filter(None, (row.at(at) for row in body)))
        sample, values = (
            list(islice(filterfalse(is_nothing, some), _SAMPLE))
            for some in (cells, dict.fromkeys(cells))
        )
        columns.append(Column(at, text, title, sample, values))
    return columns
