"""From a file to entrants, with all that the organiser should know before importing them."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from games.engine.language import gettext as _
from tournaments.roster.children import guess_child
from tournaments.roster.columns import guess_columns, second_addresses
from tournaments.roster.entrants import Entry, Layout, LeftOut, People
from tournaments.roster.extras import EXTRAS, guess_coming
from tournaments.roster.files import file_rows
from tournaments.roster.groups import guess_group
from tournaments.roster.header import count_titles, find_header, joined_header
from tournaments.roster.lists import is_heading
from tournaments.roster.name_columns import (
    further_people,
    guess_names,
    name_choices,
    second_surname,
    unread_names,
)
from tournaments.roster.rows import MOST_ROWS, Row, UnreadableRoster, shorten, too_many_rows, width
from tournaments.roster.summaries import summary_rows
from tournaments.roster.table import Column, columns_of
from tournaments.roster.words import FIELDS, NAME_PARTS, meaning


@dataclass(frozen=True)
class Reading:
    """The entrants of a list, what is wrong with it, and how it was read."""

    entrants: list[Entry]  # from the rows that have no problem
    problems: list[str]  # with any, nothing may be imported
    warnings: list[str]
    titles: list[str]  # for each column its header, or else a sample
    columns: dict[str, int]
    header: bool
    encoding: str | None  # None for a workbook
    extras: dict[str, int] = field(default_factory=dict)  # the columns of any of the EXTRAS
    left_out: list[LeftOut] = field(default_factory=list)
    has_several: bool = False  # whether any row names more than one person
    # The warnings, but for those about rows left out and namesakes, which a preview asks about.
    notes: list[str] = field(default_factory=list)
    absent: list[Entry] = field(default_factory=list)  # the people left out, by name and row only
    group_column: int | None = None


def read_roster(
    data: bytes,
    *,
    encoding: str | None = None,
    columns: Mapping[str, int] | None = None,
    header: bool | None = None,
    extras: Mapping[str, int | None] | None = None,
    keep: Collection[int] = (),
    one_per_row: bool = False,
    groups: bool = False,
) -> Reading:
    """Read a list. Whatever is given as None is worked out; columns count from 0.

    Each of the EXTRAS is worked out unless `extras` gives its column, or None for no column.
    `keep` holds the numbers of rows to read although they would be left out.
    With `groups`, a column such as "Class" gives each entrant's group.
    """
    warnings: list[str] = []
    rows, encoding = file_rows(data, encoding, warnings)
    if not rows:
        raise UnreadableRoster(
            _("The list is empty, or has no names. Put each entrant on a row of its own.")
        )
    head, body = _table(rows, header, warnings)
    if len(body) > MOST_ROWS:
        raise too_many_rows()
    titles = _titles([head, *body] if head else body)
    layout = _layout(head, body, columns, extras or {}, warnings, groups=groups)
    people = People(layout, one_per_row, problems=_unusable(layout, body), warnings=warnings)
    if not people.problems:
        people.read(body, summary_rows(body, layout.fields, head is not None), set(keep))
    if not people.entrants and not people.problems:
        nameless = _("No row has a name. Choose the column that holds the names.")
        people.problems.append(_("Every row is left out.") if people.left_out else nameless)
    if layout.further and not one_per_row:
        firsts = (person.get("name", person.get("first", 0)) for person in layout.further)
        more = ", ".join(layout.columns[at].label for at in firsts)
        warnings.insert(0, _("More people are read from these columns: %s.") % more)
    notes = warnings + _same_seeds(people.entrants) + _read_after_all(people)
    message = _("Row %(row)s: “%(name)s” is left out. %(reason)s")
    left_out = [message % one._asdict() for one in people.left_out if not one.is_kept]
    return Reading(
        entrants=people.entrants,
        problems=people.problems,
        warnings=notes + left_out + _namesakes(people.entrants),
        titles=titles,
        columns=dict(layout.fields),
        header=head is not None,
        encoding=encoding,
        extras=dict(layout.extras),
        left_out=people.left_out,
        has_several=people.has_several,
        notes=notes,
        absent=people.absent,
        group_column=layout.group,
    )


def _table(
    rows: list[Row], header: bool | None, warnings: list[str]
) -> tuple[Row | None, list[Row]]:
    """Return the header, if there is one, and the rows of entrants."""
    found = find_header(rows)
    start = count_titles(rows) if found is None else found
    above = _("Row %(row)s: “%(text)s” stands above the list and is left out.")
    warnings += [above % {"row": row.number, "text": row.quoted} for row in rows[:start]]
    head, body = None, rows[start:]
    if header or (header is None and found is not None):
        head = body[0]
        body = [row for row in body if row.cells != head.cells]  # it may be repeated on each page
        if body[1:] and (joined := joined_header(head, body[0])):
            head, body = joined, body[1:]
    elif body[1:] and not body[0].filled[1:] and all(row.filled[1:] for row in body[1:]):
        message = _("Row %(row)s: “%(text)s” may be a title, but is taken as an entrant.")
        if body[0].cells[0] and not is_heading(body[0]):
            warnings.append(message % {"row": body[0].number, "text": body[0].quoted})
    return head, body


def _titles(rows: Sequence[Row]) -> list[str]:
    firsts = (next((row.at(c) for row in rows if row.at(c)), "") for c in range(width(rows)))
    return [shorten(cell) for cell in firsts]


def _layout(
    head: Row | None,
    body: Sequence[Row],
    chosen: Mapping[str, int] | None,
    chosen_extras: Mapping[str, int | None],
    warnings: list[str],
    *,
    groups: bool,
) -> Layout:
    """Return where the values are. What was chosen as it would be guessed is read the same."""
    columns, guesses = columns_of(head, body), list[str]()
    choices = name_choices(columns, body)
    guessed = guess_columns(columns, guess_names(columns, body, choices, guesses), guesses)
    fields = guessed if chosen is None else dict(chosen)
    if fields == guessed:
        warnings += guesses
    names = {part: fields[part] for part in NAME_PARTS if part in fields}
    is_first = names in choices[:1]
    further = further_people(columns, body, names) if is_first else []
    taken = {at for person in (fields, *further) for at in person.values()}
    free = [column for column in columns if column.at not in taken]
    extras = _extras(free, body, chosen_extras, warnings)
    unread = [column for column in free if column.at not in extras.values()]
    group = guess_group(unread) if groups else None
    if fields == guessed:
        warnings += unread_names([c for c in unread if c is not group], body, names)
    return Layout(
        columns=columns,
        titled=len(head.cells) if head else 0,
        fields=fields,
        extras=extras,
        particles=[column.at for column in columns if meaning(column.text) == "particle"],
        second_surname=second_surname(columns, names, taken),
        spare_emails=[column.at for column in second_addresses(columns)],
        spare_names=[one for one in choices if taken.isdisjoint(one.values())],
        further=further,
        group=group.at if group else None,
    )


def _extras(
    free: Sequence[Column],
    body: Sequence[Row],
    chosen: Mapping[str, int | None],
    warnings: list[str],
) -> dict[str, int]:
    doubts: dict[str, list[str]] = {name: [] for name in EXTRAS}
    coming = guess_coming([c for c in free if c.at != chosen.get("child")], doubts["coming"])
    rest = [c for c in free if c is not coming and c.at != chosen.get("coming")]
    child = guess_child(rest, body, doubts["child"])
    guessed = {"child": child.at if child else None, "coming": coming.at if coming else None}
    extras = guessed | dict(chosen)
    warnings += [
        doubt for name in EXTRAS if extras[name] == guessed[name] for doubt in doubts[name]
    ]
    return {name: at for name, at in extras.items() if at is not None}


def _unusable(layout: Layout, body: Sequence[Row]) -> list[str]:
    count, used = len(layout.columns), [*layout.fields.values(), *layout.extras.values()]
    is_known = layout.fields.keys() <= set(FIELDS) and layout.extras.keys() <= set(EXTRAS)
    if not body:
        return [_("The list has a header, but no entrants below it.")]
    if not is_known or not all(0 <= at < count for at in used):
        return [_("A chosen column does not exist. The list has %(count)s.") % {"count": count}]
    if layout.fields.keys().isdisjoint(NAME_PARTS):
        return [_("No column of names was found. Choose the one that holds them.")]
    if len(set(used)) < len(used):
        return [_("One column is chosen twice. Choose each for one thing only.")]
    return []


def _repeats(
    entrants: Iterable[Entry], value: Callable[[Entry], Hashable]
) -> Iterator[tuple[Entry, Entry]]:
    """Yield each entrant whose value an earlier one has, after the first to have it."""
    firsts: dict[Hashable, Entry] = {}
    for entry in entrants:
        if (first := firsts.setdefault(value(entry), entry)) is not entry:
            yield first, entry


def _namesakes(entrants: Sequence[Entry]) -> list[str]:
    message = _("Rows %(first)s and %(row)s are both called “%(name)s”. Both are kept.")
    return [
        message % {"first": first.row, "row": entry.row, "name": entry.name}
        for first, entry in _repeats(entrants, lambda one: one.name.casefold())
    ]


def _read_after_all(people: People) -> list[str]:
    message = _("Row %(out)s is left out, but “%(name)s” is still read from row %(row)s.")
    rows = {entry.name.casefold(): entry.row for entry in people.entrants}
    return [
        message % {"out": entry.row, "name": entry.name, "row": row}
        for entry in people.absent
        if (row := rows.get(entry.name.casefold()))
    ]


def _same_seeds(entrants: Sequence[Entry]) -> list[str]:
    message = _("Rows %(first)s and %(row)s both have seed %(seed)s.")
    seeded = (entry for entry in entrants if entry.seed)
    return [
        message % {"first": first.row, "row": entry.row, "seed": entry.seed}
        for first, entry in _repeats(seeded, lambda one: one.seed)
    ]
