"""From rows to the people in them, once it is known what each column holds."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from games.engine.language import gettext as _
from tournaments.roster.answers import Reply, read_reply
from tournaments.roster.columns import is_for_addresses
from tournaments.roster.extras import attendance, is_child
from tournaments.roster.lists import is_heading
from tournaments.roster.name_columns import Names
from tournaments.roster.rows import MOST_ROWS, Row, UnreadableRoster, shorten
from tournaments.roster.table import Column
from tournaments.roster.titles import MOST_IN_A_ROW, title_words
from tournaments.roster.values import (
    BadValue,
    addresses_in,
    has_address,
    is_nothing,
    read_email,
    read_name,
    read_seed,
)
from tournaments.roster.words import vocabulary

T = TypeVar("T")

_AND = re.compile(r" (?:[&+/]|and|und|et|och|og) |; ")
_PLURALS = vocabulary(
    "names players children kids entrants participants attendees pupils namen kinder noms enfants"
)


@dataclass(frozen=True)
class Entry:
    """One entrant, as read from a row."""

    name: str
    email: str | None
    seed: int | None
    row: int  # as the user sees it
    child: bool | None = None  # None where the list does not say


class LeftOut(NamedTuple):
    """A row that has a name, but is not read unless it is asked for."""

    row: int
    name: str
    reason: str
    is_kept: bool  # it was asked for


class Layout(NamedTuple):
    """Where a row's values are."""

    columns: Sequence[Column]
    titled: int  # how many of them the header spans
    fields: Mapping[str, int]
    extras: Mapping[str, int]
    particles: Sequence[int]  # the "van der" between the halves of a name
    spare_names: Sequence[Names]  # for a row whose name is not in its place
    further: Sequence[Mapping[str, int]]  # the fields of a row's other people


@dataclass
class People:
    """Gathers the entrants of a list, row by row, with all that is to be said about them."""

    layout: Layout
    one_per_row: bool
    entrants: list[Entry] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    has_several: bool = False  # whether any row holds more than one person
    _count: int = 0
    _doubts: dict[str, list[str]] = field(
        default_factory=lambda: defaultdict(list)
    )  # rows by reply

    def read(self, body: Sequence[Row], summaries: Collection[int], keep: Collection[int]) -> None:
        """Read the rows. Those in `keep` come last, so that no other's place depends on them."""
        heading, kept = "", []
        for row in body:
            if is_heading(row):
                heading = row.cells[0]
                self._warn(row, _("Row %(row)s: “%(text)s” is taken as a heading."), row.quoted)
                continue
            reason = _("It looks like a total or a heading.") if row.number in summaries else ""
            reason = reason or self._why_absent(row, heading)
            names = ", ".join(filter(None, (self._name(row, one) for one in self._people(row))))
            is_comment = row.cells[0].startswith("# ") and not row.cells[1:]
            has_values = any(map(row.at, self.layout.fields.values()))
            if is_comment or not (names or (has_values and not reason)):
                self._warn(
                    row, _("Row %(row)s: “%(text)s” has no name and is left out."), row.quoted
                )
            elif reason:
                self.left_out.append(
                    LeftOut(row.number, shorten(names), reason, row.number in keep)
                )
                kept += [row] if row.number in keep else []
            else:
                self._add(row)
        for row in kept:
            self._add(row)
        message = _("“%(text)s” is taken as coming. Rows: %(rows)s.")
        for text, rows in self._doubts.items():
            self.warnings.append(message % {"text": text, "rows": shorten(", ".join(rows))})

    def _why_absent(self, row: Row, heading: str) -> str:
        """Return the reason if a row's people are not coming, or else ""."""
        if read_reply(heading) is Reply.AWAY:
            return _("It stands under “%(text)s”.") % {"text": shorten(heading)}
        if (at := self.layout.extras.get("coming")) is None:
            return ""
        column, cell = self.layout.columns[at], row.at(at)
        if (is_coming := attendance(column, cell)) is None:
            self._doubts[shorten(cell)].append(str(row.number))
        if is_coming is not False:
            return ""
        return _("Column %(column)s says “%(text)s”.") % {
            "column": column.label,
            "text": shorten(cell),
        }

    def _people(self, row: Row) -> list[Mapping[str, int]]:
        """Return the fields of each person that a row names, or else the usual fields."""
        fields = self.layout.fields
        named = [one for one in (fields, *self.layout.further) if self._has_name(row, one)]
        self.has_several |= any(one is not fields for one in named)
        if self.one_per_row:
            named = named[:1]
        details = {name: fields[name] for name in ("email", "seed") if name in fields}
        spare = (names | details for names in self.layout.spare_names if self._name(row, names))
        return named or [next(spare, fields)]

    def _has_name(self, row: Row, person: Mapping[str, int]) -> bool:
        if person is self.layout.fields:
            return bool(self._name(row, person))
        # The last name may be the family's, and a form may have demanded something.
        return not is_nothing(row.at(person.get("name", person.get("first"))))

    def _name(self, row: Row, person: Mapping[str, int]) -> str:
        particles = (
            self.layout.particles if person.get("last") == self.layout.fields.get("last") else ()
        )
        parts = [person.get("first"), *particles, person.get("last")]
        return row.at(person.get("name")) or " ".join(filter(None, map(row.at, parts)))

    def _add(self, row: Row) -> None:
        seen = set()
        if 0 < self.layout.titled < len(row.cells):
            message = _("Row %(row)s has more cells than the header. Check that its name is whole.")
            self._warn(row, message)
        halves = [
            row.at(at) for part, at in self.layout.fields.items() if part in ("first", "last")
        ]
        if any(halves) and not all(halves) and not any(map(has_address, row.cells)):
            message = _("Row %(row)s: “%(text)s” is only half a name. Check that it is somebody.")
            self._warn(row, message, max(halves))
        child = self._child(row)
        for person in self._people(row):
            if person is not self.layout.fields and person not in self.layout.further:
                message = _("Row %(row)s has no name, so “%(text)s” is taken from elsewhere in it.")
                self._warn(row, message, self._name(row, person))
            before = len(self.problems)
            names = [self._value(row, read_name, name) for name in self._split(row, person)]
            email = self._email(row, person)
            seed = self._value(row, read_seed, row.at(person.get("seed")))
            self._count_in(len(names))
            for name in names:
                if name and name not in seen and len(self.problems) == before:
                    self.entrants.append(Entry(name, email, seed, row.number, child))
                    seen.add(name)
                    seed = None  # it can be only one's

    def _count_in(self, people: int) -> None:
        self._count += people
        if self._count > MOST_ROWS:
            message = _("The list has more than %(most)s entrants. Split it.")
            raise UnreadableRoster(message % {"most": MOST_ROWS})

    def _split(self, row: Row, person: Mapping[str, int]) -> list[str]:
        """Return the names in a person's cell, which may be "Tova Wren & Ilan Frost"."""
        text = self._name(row, person)
        title = self.layout.columns[person["name"]].text if "name" in person else ""
        is_plural = not _PLURALS.isdisjoint(title_words(title))
        parts = _AND.split(text, MOST_IN_A_ROW)
        if is_plural and (parts[1:] or text.count(",") > 1 or _are_whole(text.split(", ", 2))):
            parts = _AND.split(text.replace(", ", "; "), MOST_IN_A_ROW)
        if not parts[1:] or has_address(text):
            return [text]
        if not (_are_whole(parts) or (is_plural and "; " not in text)):
            self._warn(
                row, _("Row %(row)s: “%(text)s” may be several people, but is one entrant."), text
            )
            return [text]
        self.has_several = True
        if self.one_per_row:
            return [text]
        self._warn(row, _("Row %(row)s: “%(text)s” is taken as several people."), text)
        return parts

    def _email(self, row: Row, person: Mapping[str, int]) -> str | None:
        at = person.get("email")
        if at is None and (shared := self.layout.fields.get("email")) is not None:
            at = None if self.layout.columns[shared].title.number else shared  # the family's
        if at is None or is_nothing(cell := row.at(at)):
            return None
        if "@" not in cell[1:] and not is_for_addresses(self.layout.columns[at]):
            self._warn(
                row, _("Row %(row)s: “%(text)s” is no e-mail address, and is not read."), cell
            )
            return None
        if (several := addresses_in(cell))[1:]:
            cell = several[0]
            self._warn(row, _("Row %(row)s has several addresses. “%(text)s” is taken."), cell)
        return self._value(row, read_email, cell)

    def _child(self, row: Row) -> bool | None:
        at = self.layout.extras.get("child")
        if at is None or is_nothing(cell := row.at(at)):
            return None
        if (child := is_child(self.layout.columns[at], cell)) is None:
            self._warn(
                row, _("Row %(row)s: “%(text)s” does not say whether this is a child."), cell
            )
        return child

    def _value(self, row: Row, reader: Callable[[str], T], text: str) -> T | None:
        try:
            return reader(text)
        except BadValue as error:
            self.problems.append(_("Row %(row)s: %(cause)s") % {"row": row.number, "cause": error})
            return None

    def _warn(self, row: Row, message: str, text: str = "") -> None:
        self.warnings.append(message % {"row": row.number, "text": shorten(text)})


def _are_whole(names: Sequence[str]) -> bool:
    """Return whether there are several names, each of more than one word."""
    return len(names) > 1 and all(" " in name for name in names)
