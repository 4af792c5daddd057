"""From rows to the people in them, once it is known what each column holds."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from games.engine.language import gettext as _
from tournaments.roster.answers import Reply, read_reply
from tournaments.roster.children import is_child, lists_kinds
from tournaments.roster.columns import is_for_addresses
from tournaments.roster.extras import attendance
from tournaments.roster.groups import read_group
from tournaments.roster.lists import is_heading
from tournaments.roster.name_columns import Names
from tournaments.roster.name_shapes import is_unlike_a_name
from tournaments.roster.rows import MOST_ROWS, Row, UnreadableRoster, shorten
from tournaments.roster.several import Parts, parts_of
from tournaments.roster.table import Column
from tournaments.roster.values import (
    BadValue,
    addresses_in,
    has_address,
    is_nothing,
    read_email,
    read_name,
    read_seed,
)

T = TypeVar("T")


@dataclass(frozen=True)
class Entry:
    """One entrant, as read from a row."""

    name: str
    email: str | None
    seed: int | None
    row: int  # as the user sees it
    child: bool | None = None  # None where the list does not say
    group: str | None = None  # read only if it is asked for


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
    second_surname: int | None
    spare_emails: Sequence[int]  # for a row whose first address is missing
    spare_names: Sequence[Names]  # for a row whose name is not in its place
    further: Sequence[Mapping[str, int]]  # the fields of a row's other people
    group: int | None


@dataclass
class People:
    """Gathers the entrants of a list, row by row, with all that is to be said about them."""

    layout: Layout
    one_per_row: bool
    entrants: list[Entry] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    absent: list[Entry] = field(default_factory=list)  # the people of the rows left out
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    has_several: bool = False  # whether any row holds more than one person
    _count: int = 0
    # The rows that each message is about, with each cell's text.
    _doubts: dict[tuple[str, str], list[str]] = field(default_factory=lambda: defaultdict(list))

    def read(self, body: Sequence[Row], summaries: Collection[int], keep: Collection[int]) -> None:
        """Read the rows. Those in `keep` come last, so that no other's place depends on them."""
        reasons, kept = self._reasons(body, summaries), []
        for at, row in enumerate(body):
            if (reason := reasons.get(at)) is None:
                self._warn(row, _("Row %(row)s: “%(text)s” is taken as a heading."), row.quoted)
                continue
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
                if row.number in keep:
                    kept.append(row)
                elif len(self.absent) < MOST_ROWS:
                    self._note_absent(row)
            else:
                self._add(row)
        for row in kept:
            self._add(row)
        for (message, text), rows in self._doubts.items():
            self.warnings.append(message % {"text": text, "rows": shorten(", ".join(rows))})

    def _reasons(self, body: Sequence[Row], summaries: Collection[int]) -> dict[int, str]:
        """Return why each row but a heading is left out, or "", by its index."""
        heading, reasons = "", {}
        coming = defaultdict[tuple[str, ...], list[int]](list)  # rows, by address and names
        for at, row in enumerate(body):
            if is_heading(row):
                heading = row.cells[0]
                continue
            reason = _("It looks like a total or a heading.") if row.number in summaries else ""
            reasons[at] = reason = reason or self._why_absent(row, heading)
            if has_address(address := row.at(self.layout.fields.get("email"))):
                names = (self._name(row, one) for one in self._people(row))
                who = tuple(text.casefold() for text in (address, *names))
                if reason:
                    again = _("They answered again in row %(row)s.") % {"row": row.number}
                    reasons |= dict.fromkeys(coming.pop(who, []), again)
                else:
                    coming[who].append(at)
        return reasons

    def _note_absent(self, row: Row) -> None:
        for person in self._people(row):
            parts = self._parts(row, person)
            for name in parts.names if parts.is_sure else [self._name(row, person)]:
                self.absent.append(Entry(shorten(name), None, None, row.number))

    def _why_absent(self, row: Row, heading: str) -> str:
        """Return the reason if a row's people are not coming, or else ""."""
        if read_reply(heading) is Reply.AWAY:
            return _("It stands under “%(text)s”.") % {"text": shorten(heading)}
        if (at := self.layout.extras.get("coming")) is None:
            return ""
        column, cell = self.layout.columns[at], row.at(at)
        if (is_coming := attendance(column, cell)) is None:
            self._doubt(row, _("“%(text)s” is taken as coming. Rows: %(rows)s."), cell)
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
        layout, last = self.layout, person.get("last")
        parts = [person.get("first"), last]
        if last == layout.fields.get("last"):
            parts = [parts[0], *layout.particles, last, layout.second_surname]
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
        child, group = self._child(row), self._group(row)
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
                    self.entrants.append(Entry(name, email, seed, row.number, child, group))
                    self._check_shape(row, name)
                    seen.add(name)
                    seed = None  # it can be only one's

    def _check_shape(self, row: Row, name: str) -> None:
        if is_unlike_a_name(name):
            message = _(
                "Row %(row)s: “%(text)s” does not look like a name. Check that it is somebody."
            )
            self._warn(row, message, name)

    def _count_in(self, people: int) -> None:
        self._count += people
        if self._count > MOST_ROWS:
            message = _("The list has more than %(most)s entrants. Split it.")
            raise UnreadableRoster(message % {"most": MOST_ROWS})

    def _split(self, row: Row, person: Mapping[str, int]) -> list[str]:
        """Return the names in a person's cell, which may be "Tova Wren & Ilan Frost"."""
        text, parts = self._name(row, person), self._parts(row, person)
        if not parts.names[1:]:
            return [text]
        if not parts.is_sure:
            self._warn(
                row, _("Row %(row)s: “%(text)s” may be several people, but is one entrant."), text
            )
            return [text]
        self.has_several = True
        if self.one_per_row:
            return [text]
        self._warn(row, _("Row %(row)s: “%(text)s” is taken as several people."), text)
        return parts.names

    def _parts(self, row: Row, person: Mapping[str, int]) -> Parts:
        column = self.layout.columns[person["name"]] if "name" in person else None
        return parts_of(self._name(row, person), column)

    def _email(self, row: Row, person: Mapping[str, int]) -> str | None:
        at = person.get("email")
        if at is None and (shared := self.layout.fields.get("email")) is not None:
            at = None if self.layout.columns[shared].title.number else shared  # the family's
        if at is not None and at == self.layout.fields.get("email") and is_nothing(row.at(at)):
            at = next((one for one in self.layout.spare_emails if has_address(row.at(one))), None)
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
        child = is_child(self.layout.columns[at], cell)
        if child is None and self._lists_kinds:
            self._doubt(row, _("“%(text)s” is not taken as a child. Rows: %(rows)s."), cell)
        elif child is None:
            self._warn(
                row, _("Row %(row)s: “%(text)s” does not say whether this is a child."), cell
            )
        return child

    def _group(self, row: Row) -> str | None:
        cell = row.at(self.layout.group)
        try:
            return read_group(cell)
        except BadValue:
            message = _(
                "“%(text)s” is too long or odd for a group, and is not read. Rows: %(rows)s."
            )
            self._doubt(row, message, cell)
            return None

    @cached_property
    def _lists_kinds(self) -> bool:
        return lists_kinds(self.layout.columns[self.layout.extras["child"]])

    def _doubt(self, row: Row, message: str, text: str) -> None:
        self._doubts[message, shorten(text)].append(str(row.number))

    def _value(self, row: Row, reader: Callable[[str], T], text: str) -> T | None:
        try:
            return reader(text)
        except BadValue as error:
            self.problems.append(_("Row %(row)s: %(cause)s") % {"row": row.number, "cause": error})
            return None

    def _warn(self, row: Row, message: str, text: str = "") -> None:
        self.warnings.append(message % {"row": row.number, "text": shorten(text)})
