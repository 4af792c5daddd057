"""A state as JSON, which saves replaying a round's moves before each new one."""

from typing import Any

from games.engine.rulebook import GAMES
from games.engine.rules import Rules
from games.engine.state import State


def to_snapshot(state: State[Any]) -> dict[str, Any]:
    """Return a state as values that JSON can hold, without its rules."""
    snapshot = state._asdict() | {"centre": state.centre._asdict()}
    del snapshot["rules"]
    return snapshot


def from_snapshot(rules: Rules, snapshot: dict[str, Any]) -> State[Any]:
    """Return the state that `to_snapshot` stored."""
    fields = _frozen(snapshot)
    return State(rules, **fields | {"centre": GAMES[rules.game].centre(**fields["centre"])})


def _frozen(value: Any) -> Any:
    """Turn every list within a value into a tuple.

    JSON has only lists, and states are made of tuples.
    """
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    if isinstance(value, dict):
        return {key: _frozen(item) for key, item in value.items()}
    return value
