"""The column that says which class or group somebody is in."""

from collections.abc import Sequence

from tournaments.roster.table import Column
from tournaments.roster.values import BadValue, is_nothing, read_name
from tournaments.roster.words import plain, vocabulary

GROUP_LENGTH = 30

_GROUPS = vocabulary(
    """group class form homeroom gruppe klasse groupe classe grupo clase turma gruppo groep klas
    grupp klass luokka ryhmä grupa klasa skupina třída группа класс"""
)
# With any other word, as in "Age group" or "Class teacher", the column is about something else.
_BESIDE = vocabulary("name tutor reg registration teaching school")


def guess_group(columns: Sequence[Column]) -> Column | None:
    """Return the first filled column whose title names a group or a class, and nothing else."""
    for column in columns:
        words = set(plain(column.text)) - _BESIDE
        if words and words <= _GROUPS and column.sample:
            return column
    return None


def read_group(text: str) -> str | None:
    """Return a cell as the name of a group, or None if it is empty. Raise BadValue for the rest."""
    if is_nothing(text):
        return None
    if len(text) > GROUP_LENGTH:
        raise BadValue
    return read_name(text)
