"""Which columns hold the entrant's name, and which the names of more people in the row."""

import re
from collections.abc import Collection, Sequence

from games.engine.language import gettext as _
from tournaments.roster.answers import GROWN, YOUNG, is_only_reply, yes_or_no
from tournaments.roster.name_shapes import is_full_name
from tournaments.roster.rows import Row
from tournaments.roster.table import Column
from tournaments.roster.titles import CHILDREN, PLAYERS, Owner, title_words
from tournaments.roster.values import has_address, is_handle, is_number
from tournaments.roster.words import NAME_PARTS, plain, vocabulary

Names = dict[str, int]  # the column of the whole name, or of each half

_MOST_CHOICES = 4
_DATE = re.compile(r"\d+[-/.:]\d+")
_ROLES = PLAYERS | YOUNG | GROWN | vocabulary("member guest spectator helper new returning full")
# What stands under these has capitals too, but is nobody.
_THINGS = vocabulary(
    """city town village address street place location venue country county state region zone
    department section house form year type category role status title job occupation position
    subject organisation organization employer university college affiliation label labels tags
    note notes comment comments allergies meal size level division league opening method source
    ort wohnort stadt straße adresse ville ciudad dirección città woonplaats"""
)


def name_choices(columns: Sequence[Column], body: Sequence[Row]) -> list[Names]:
    """Return each way to read a name that the titles offer, the likeliest first."""
    named = list(filter(_holds_names, columns))
    first = max(1, min((c.title.number for c in named), default=0))  # "Player 1" may be empty
    left = [c for c in named if c.title.number <= first]
    choices: list[Names] = []
    while left and len(choices) < _MOST_CHOICES:
        best = _rank(min(left, key=_rank))
        names = _one_name([c for c in left if _rank(c) == best], left, body)
        choices.append(names)
        left = [c for c in left if c.at not in names.values()]
    return choices


def guess_names(
    columns: Sequence[Column], body: Sequence[Row], choices: list[Names], warnings: list[str]
) -> Names:
    """Return the columns of the entrant's name, and warn if others might be meant."""
    titled = [c for c in columns if c.title.field in NAME_PARTS and c.title.is_exact]
    if not choices:
        empty = [c for c in titled if c.title.owner <= Owner.ALIAS and not c.sample]
        own = [c for c in columns if c.title.owner <= Owner.ALIAS]
        found = _by_content(own, warnings, announce=any(c.text for c in columns))
        return found or ({"name": empty[0].at} if empty else _by_content(columns, warnings))
    names = choices[0]
    used = columns[min(names.values())]
    if used.mostly(is_number):  # a shop calls its order "Name"
        named = (c for c in columns if c.title.field == "name" and c.mostly(is_full_name))
        if other := next(named, None):
            message = _("Column %(column)s is taken as the names.")
            warnings.append(message % {"column": other.label})
            return {"name": other.at}
    rivals = [columns[min(one.values())] for one in choices[1:] if _differ(names, one, body)]
    rivals = [c for c in rivals if c.title.owner is not Owner.ALIAS or used.title.is_bare]
    rivals += [c for c in columns if _is_companion(c)]
    message = _(
        "The names are taken from column %(used)s. Column %(other)s holds names too: "
        "choose it if those are the players."
    )
    warnings += [message % {"used": used.label, "other": c.label} for c in rivals]
    return names


def further_people(
    columns: Sequence[Column], body: Sequence[Row], first: Names
) -> list[dict[str, int]]:
    """Return the columns of each person after a row's first, such as "Player 2"."""
    numbered = [c for c in columns if c.title.number and c.at not in first.values()]
    if not any(c.title.number > 1 and _holds_names(c) for c in numbered):
        return []
    people = []
    for number in sorted({c.title.number for c in numbered}):
        own = [c for c in numbered if c.title.number == number]
        if not (named := [c for c in own if _holds_names(c)]):
            continue
        person = _one_name(named, [], body)
        if person.keys() == {"first"} and "last" in first:
            if columns[person["first"]].title.owner is not Owner.PLAYER:
                continue  # a middle name
            if not columns[first["last"]].title.number:
                person["last"] = first["last"]  # the family's
        if person.keys() != {"last"}:  # which is a second surname
            emails = (c for c in own if c.title.field == "email" and _may_be_addresses(c))
            seeds = (c for c in own if c.title.field == "seed")
            for field, found in (("email", next(emails, None)), ("seed", next(seeds, None))):
                person |= {field: found.at} if found else {}
            people.append(person)
    return people


def second_surname(columns: Sequence[Column], names: Names, taken: Collection[int]) -> int | None:
    """Return the column that goes on from the last name, as "Apellido 2" does."""
    if "last" not in names or (at := names["last"] + 1) in taken or at >= len(columns):
        return None
    title, words = columns[at].title, title_words(columns[at].text)
    is_second = title.number == 2 or "segundo" in words
    is_own = title.owner is columns[at - 1].title.owner
    return at if title.field == "last" and is_second and is_own else None


def unread_names(free: Sequence[Column], body: Sequence[Row], names: Names) -> list[str]:
    """Return a warning for each column that seems to hold people, whatever it is called."""
    message = _(
        "Column %(column)s seems to hold names of people, but is not read. "
        "If they play too, import the list again with that column as the name."
    )
    return [
        message % {"column": column.label}
        for column in free
        if _seems_people(column) and _differ(names, {"name": column.at}, body)
    ]


def _seems_people(column: Column) -> bool:
    title = column.title
    if not column.text or title.field or title.owner is Owner.OTHER:
        return False  # its title has told whose they are
    return (
        _THINGS.isdisjoint(title_words(column.text))
        and _is_varied(column)
        and column.mostly(lambda cell: is_full_name(cell.partition(",")[0].partition(";")[0]))
        and column.mostly(lambda cell: _is_wordy(cell) and _ROLES.isdisjoint(plain(cell)))
    )


def _is_varied(column: Column) -> bool:
    return 4 * len(set(column.sample)) >= 3 * len(column.sample)


def _may_be_addresses(column: Column) -> bool:
    return not column.sample or column.mostly(has_address)


def _holds_names(column: Column) -> bool:
    title = column.title
    if title.field not in NAME_PARTS or title.owner > Owner.ALIAS or not column.sample:
        return False
    if title.is_exact and not title.is_bare and not title.number:
        return True
    if title.is_bare and not title.number and _asks_if_a_child(column):
        return False
    return column.mostly(_is_wordy) and not (title.is_bare and column.mostly(_is_role))


def _asks_if_a_child(column: Column) -> bool:
    """Return whether a title such as "Child" heads answers such as "Year 4", and not names."""
    words = title_words(column.text)
    if not words or words[-1] not in YOUNG:
        return False
    is_question = column.text.endswith("?") and not words[1:]
    return (is_question and not column.mostly(is_full_name)) or column.mostly(_is_answer)


def _is_answer(cell: str) -> bool:
    return any(word.isdigit() or (word[1:] and yes_or_no(word)) for word in plain(cell)[:2])


def _is_companion(column: Column) -> bool:
    title = column.title
    return title.owner is Owner.COMPANION and title.field == "name" and column.mostly(_is_wordy)


def _rank(column: Column) -> tuple[Owner, bool]:
    """Return a key that is lowest for the column most likely to name the entrant."""
    title = column.title
    if title.owner is Owner.PLAYER and title.is_bare and not title.number:
        # Under "Player" may stand "Beginner" or "Left-handed" as well as a name.
        of_child = CHILDREN.intersection(title_words(column.text))
        if not (_is_varied(column) and (of_child or column.mostly(lambda cell: " " in cell))):
            return Owner.UNSAID, True
    return title.owner, not title.is_exact


def _one_name(best: Sequence[Column], others: Sequence[Column], body: Sequence[Row]) -> Names:
    """Return the columns of one name among `best`. A missing half may come from `others`."""
    named: Names = {}
    for column in sorted(best, key=_order_among_equals):
        named.setdefault(column.title.field or "", column.at)
    if not best[0].title.is_bare:
        named = _missing_parts(named, best[0].title.owner, others) | named
    halves = {field: named[field] for field in NAME_PARTS[1:] if field in named}
    if len(halves) == 2 or "name" not in named:
        return halves
    # Beside "Vorname", "Name" is the last name; beside "Cognome", "Nome" is the first.
    for half, at in halves.items():
        both = [row for row in body if row.at(at) and row.at(named["name"])]
        if 2 * sum(row.at(at) not in row.at(named["name"]) for row in both) > len(both):
            return halves | {"last" if half == "first" else "first": named["name"]}
    return {"name": named["name"]}


def _missing_parts(named: Names, owner: Owner, others: Sequence[Column]) -> Names:
    """Return the columns that may complete a name, as "Surname at birth" does "Forename"."""
    rest = [c for c in reversed(others) if c.at not in named.values() and not c.title.is_bare]
    own = {c.title.field or "": c.at for c in rest if c.title.owner is owner}
    if "name" in named:
        return {field: at for field, at in own.items() if len(own) == 1}
    # One surname may serve a family. Beside the parent's first name, it is the parent's.
    shared = {c.title.field or "": c.at for c in rest if c.title.owner is not owner}
    return own | (shared if shared.keys() == {"last"} and "last" not in own else {})


def _order_among_equals(column: Column) -> tuple[bool, bool]:
    """Put a preferred half or nickname first. A preferred whole name is seldom whole."""
    title = column.title
    is_whole = title.field == "name" and not title.is_bare
    return title.is_bare, title.is_preferred == is_whole


def _differ(names: Names, other: Names, body: Sequence[Row]) -> bool:
    """Return whether the other columns ever say something that is not in the name."""
    for row in body:
        words = set(" ".join(map(row.at, names.values())).replace(",", " ").split())
        if words and not words.issuperset(
            " ".join(map(row.at, other.values())).replace(",", " ").split()
        ):
            return True
    return False


def _by_content(columns: Sequence[Column], warnings: list[str], announce: bool = False) -> Names:
    if len(columns) == 1 and not columns[0].at and not announce:
        return {"name": 0}
    found = [column for column in columns if column.mostly(_is_wordy)]
    if not found:
        return {}
    first, beside = found[0], found[1] if found[1:] and found[1].at == found[0].at + 1 else None
    if beside and first.mostly(lambda cell: " " not in cell) and not _are_handles(beside, first):
        message = _("Columns %(first)s and %(last)s are taken as first and last names.")
        warnings.append(message % {"first": first.at + 1, "last": beside.at + 1})
        return {"first": first.at, "last": beside.at}
    if found[1:] or announce:
        warnings.append(_("Column %(column)s is taken as the names.") % {"column": first.label})
    return {"name": first.at}


def _are_handles(column: Column, names: Column) -> bool:
    return column.mostly(is_handle) and not names.mostly(is_handle)


def _is_role(cell: str) -> bool:
    words = plain(cell)
    return bool(words) and _ROLES.issuperset(words)


def _is_wordy(cell: str) -> bool:
    is_answer = yes_or_no(cell) is not None or is_only_reply(cell) or cell.casefold() == "paid"
    return not (has_address(cell) or _DATE.match(cell) or is_answer) and any(map(str.isalpha, cell))
