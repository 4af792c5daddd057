"""Taking values of the right type out of a record's JSON."""

from collections.abc import Mapping
from typing import Any, TypeVar

from games.engine.errors import RuleError
from games.engine.language import gettext as _
from games.engine.language import gettext_noop

T = TypeVar("T")

_KINDS: dict[type, tuple[str, str]] = {
    int: (gettext_noop("a whole number"), gettext_noop("a list of whole numbers")),
    str: (gettext_noop("text"), gettext_noop("a list of texts")),
    dict: (gettext_noop("an object"), gettext_noop("a list of objects")),
}


class BadRecord(RuleError):
    """A record that is incomplete, breaks a rule or gives a wrong result."""


def one(source: Mapping[str, Any], key: str, kind: type[T]) -> T:
    """Return the value of a key. Raise BadRecord if it is missing or not of this type."""
    value = _present(source, key)
    if type(value) is not kind:
        raise _wrong_kind(key, _KINDS[kind][0])
    return value


def many(source: Mapping[str, Any], key: str, kind: type[T]) -> list[T]:
    """Return the list under a key. Raise BadRecord unless it is there, and all of this type."""
    values = _present(source, key)
    if type(values) is not list or any(type(value) is not kind for value in values):
        raise _wrong_kind(key, _KINDS[kind][1])
    return values


def given(source: Mapping[str, Any], key: str) -> bool:
    """Return whether an optional key has a value.

    Some writers fill such keys with null.
    """
    return source.get(key) is not None


def _present(source: Mapping[str, Any], key: str) -> object:
    if key not in source:
        raise BadRecord(_("“%(key)s” is missing.") % {"key": key})
    return source[key]


def _wrong_kind(key: str, kind: str) -> BadRecord:
    return BadRecord(_("“%(key)s” must be %(kind)s.") % {"key": key, "kind": _(kind)})
