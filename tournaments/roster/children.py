"""The column that says who is a child, and what its cells mean."""

from collections.abc import Sequence

from games.engine.language import gettext as _
from tournaments.roster.answers import GROWN, YOUNG, age_group, yes_or_no
from tournaments.roster.extras import ASKING, OCCASION, question_words
from tournaments.roster.rows import Row
from tournaments.roster.table import Column
from tournaments.roster.titles import title_words
from tournaments.roster.values import is_nothing, is_number
from tournaments.roster.words import plain, vocabulary

_GROUPING = vocabulary(
    """age aged group category type ticket role membership section division under over u up years
    old older and altersgruppe kategorie unter über jahre catégorie âge ans moins plus de categoría
    categoria edad años tipo mayor onder leeftijd categorie admission registering signing entering
    booking being"""
)
_ABOUT_AGE = ASKING | OCCASION | _GROUPING | YOUNG | GROWN
_SOME_ADULTS = vocabulary("senior parent grandparent")  # whoever is not one may still be grown
_SEVERAL = vocabulary("children kids minors juniors kinder enfants niños bambini kinderen")


def guess_child(
    columns: Sequence[Column], body: Sequence[Row], warnings: list[str]
) -> Column | None:
    """Return the column that says who is a child, and warn of any that may tell of more."""
    marking = filter(_marks_children, columns)
    found = min(marking, key=_directness, default=None)
    unmarked = [row for row in body if not found or is_child(found, row.at(found.at)) is None]
    message = _("Column %(column)s may say who is a child, but is not read. Choose it if it does.")
    for column in columns:
        cells = {row.at(column.at) for row in unmarked}
        if column is not found and _may_tell(column, [c for c in column.values if c in cells]):
            warnings.append(message % {"column": column.label})
    if found and _asks_for_adults(found) and _has_only_ticks(found, unmarked):
        message = _(
            "An empty cell in column %(column)s may say who is a child, but marks nobody. "
            "Write no in it for each child."
        )
        warnings.append(message % {"column": found.label})
    return found


def is_child(column: Column, cell: str) -> bool | None:
    """Return whether a cell marks a child, or None if it does not say."""
    said, first = yes_or_no(cell), cell.partition(" ")[0]
    if said is None and first[1:] and yes_or_no(first):
        said = True  # "Yes she is"
    if said is None:
        return age_group(_spelt_out(column, cell))
    return said != (age_group(column.text) is False)  # under "Adult?", no means a child


def lists_kinds(column: Column) -> bool:
    """Return whether a column holds kinds, as of tickets, so that a cell need not give an age."""
    return age_group(column.text) is None and _names_children(column)


def _marks_children(column: Column) -> bool:
    words = question_words(column.text[:200].partition("(")[0])
    if not words or not words <= _ABOUT_AGE:
        return False
    if all(map(is_number, column.values)) and None in map(yes_or_no, column.values):
        return False  # it counts children
    is_asked = age_group(column.text) or _asks_for_adults(column)
    is_answered = any(is_child(column, cell) is not None for cell in column.values)
    return _names_children(column) or bool(is_asked and is_answered)


def _directness(column: Column) -> tuple[bool, bool]:
    """Put "Child?" before "Ticket type", and that before "Adult?"."""
    return not age_group(column.text), _asks_for_adults(column)


def _asks_for_adults(column: Column) -> bool:
    return age_group(column.text) is False and _SOME_ADULTS.isdisjoint(plain(column.text))


def _names_children(column: Column) -> bool:
    return any(age_group(_spelt_out(column, cell)) for cell in column.values)


def _has_only_ticks(column: Column, unmarked: Sequence[Row]) -> bool:
    has_gaps = any(is_nothing(row.at(column.at)) for row in unmarked)
    return has_gaps and not any(is_child(column, cell) for cell in column.values)


def _may_tell(column: Column, cells: Sequence[str]) -> bool:
    """Return whether any of these cells of a column, or its title, speaks of a child."""
    if any(age_group(cell) and question_words(cell) <= _ABOUT_AGE for cell in cells):
        return True
    words = question_words(column.text)
    if _asks_for_adults(column):
        return False in map(yes_or_no, cells)
    if not (age_group(column.text) or words & (YOUNG | _SEVERAL)):
        return False
    said = [cell for cell in cells if yes_or_no(cell) is not False and age_group(cell) is None]
    return any(words <= _ABOUT_AGE or yes_or_no(cell) or is_number(cell) for cell in said)


def _spelt_out(column: Column, cell: str) -> str:
    """Return "child" for the "C" under "Child/Adult", and any other cell as it is."""
    words = [word for word in title_words(column.text) if word[0] == cell.casefold()]
    return " ".join(words) or cell
