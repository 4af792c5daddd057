"""Which column holds which field."""

from collections.abc import Sequence

from games.engine.language import gettext as _
from tournaments.roster.answers import yes_or_no
from tournaments.roster.name_columns import Names
from tournaments.roster.table import Column
from tournaments.roster.titles import Owner
from tournaments.roster.values import has_address, is_number
from tournaments.roster.words import FIELDS, NAME_PARTS


def guess_columns(columns: Sequence[Column], names: Names, warnings: list[str]) -> dict[str, int]:
    """Return the column of each field, found by its title, and failing that by what is in it."""
    own = {0, max((columns[at].title.number for at in names.values()), default=0) or 1}
    free = [c for c in columns if c.at not in names.values() and c.title.number in own]
    is_titled = any(column.text for column in columns)
    seeds = _titled_seeds(free) if is_titled else _untitled_seeds(free, names, warnings)
    used = dict(names)
    emails = _emails(free)
    if not any(column.sample for column in emails):
        emails = second_addresses(columns) or emails
    for field, found in (("email", emails), ("seed", seeds)):
        if not (found := [column for column in found if column.at not in used.values()]):
            continue
        used[field] = found[0].at
        message = _("Column %(other)s is not read, as column %(used)s has that part.")
        warnings += [
            message % {"other": other.label, "used": found[0].label}
            for other in found[1:]
            if other.title.field == field and other.sample
        ]
    return {field: used[field] for field in FIELDS if field in used}


def is_for_addresses(column: Column) -> bool:
    """Return whether a column's title allows nothing but e-mail addresses."""
    return column.title.field == "email" and column.title.is_exact


def second_addresses(columns: Sequence[Column]) -> list[Column]:
    """Return the columns such as "E-mail 2", unless the row has a second person to own one."""
    numbered = [c for c in columns if c.title.number > 1 and c.title.owner <= Owner.ALIAS]
    named = {c.title.number for c in numbered if c.title.field in NAME_PARTS and c.sample}
    emails = (c for c in numbered if c.title.field == "email" and c.title.number not in named)
    return [column for column in emails if column.mostly(has_address)]


def _emails(columns: Sequence[Column]) -> list[Column]:
    """Return the columns that may hold the address, the likeliest first."""
    # Google Forms calls it "Username".
    holding = [c for c in columns if c.mostly(has_address) or any(map(_is_address, c.sample))]
    holding.sort(key=lambda c: (c.title.field != "email", c.title.owner, not c.mostly(has_address)))
    titled = [c for c in columns if is_for_addresses(c) and c not in holding]
    return holding + [c for c in titled if not c.mostly(lambda cell: yes_or_no(cell) is not None)]


def _is_address(cell: str) -> bool:
    return " " not in cell and has_address(cell)


def _titled_seeds(columns: Sequence[Column]) -> list[Column]:
    titled = [c for c in columns if c.title.field == "seed" and c.title.owner != Owner.COMPANION]
    fitting = [c for c in titled if c.title.is_exact or c.mostly(is_number)]
    return sorted(fitting, key=lambda c: (not c.sample, not c.title.is_exact))


def _untitled_seeds(columns: Sequence[Column], names: Names, warnings: list[str]) -> list[Column]:
    # Numbers to the left of the names only count the rows.
    numbers = [c for c in columns if names and c.at > max(names.values()) and c.mostly(is_number)]
    if numbers[1:]:
        warnings.append(_("Several columns hold numbers. If one is the seed, choose it."))
        return []
    message = _("There is no header, so the numbers in column %(column)s are taken as seeds.")
    warnings += [message % {"column": column.label} for column in numbers]
    return numbers
