"""A finished match, played again from its packs and moves."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from games import engine
from games.models import Match, Round


class BadPosition(Exception):
    """A round, move or seat that the match does not have."""

    pass


class Position(NamedTuple):
    """A place in a replay and whose eyes it is seen through: all that its address says."""

    round: int = 1
    move: int = 0  # how many have been made
    seat: int = 0
    hands_up: bool = False

    @classmethod
    def read(cls, query: Mapping[str, Any], match: Match, seat: int) -> "Position":
        """Read a position from an address's query, or raise BadPosition.

        `seat` is the default. A move of `end` is the round's last, whatever its number.
        """
        move = str(query.get("move", 0))
        return cls(
            _number(query.get("round", 1), range(1, match.round_number + 1), _("round")),
            END if move == "end" else _number(move, range(END), _("move")),
            _number(query.get("seat", seat), range(match.size), _("seat")),
            query.get("hands") == "up",
        )

    @property
    def query(self) -> str:
        """The position as an address's query string."""
        values = {"round": self.round, "move": "end" if self.move == END else self.move}
        values |= {"seat": self.seat} | ({"hands": "up"} if self.hands_up else {})
        return f"?{urlencode(values)}"


END = 100_000


def states_of(match: Match, played: Round) -> list[engine.State[Any]]:
    """Return the round's state as dealt, and after each move."""
    states = [engine.deal(match.rules, played.dealer, played.pack.split())]
    for move in played.moves.all():
        states.append(
            engine.play(states[-1], move.text, lambda _, n: tuple(played.refills[n - 1].split()))
        )
    return states


def _number(given: object, allowed: range, what: str) -> int:
    text = str(given)
    if not (text.isdecimal() and len(text) < 7 and int(text) in allowed):
        raise no_such(what, text)
    return int(text)


def no_such(what: str, given: object) -> BadPosition:
    """Return the error for a round, move or seat that the match does not have."""
    message = _("This match has no %(what)s “%(given)s”, so here is its start.")
    return BadPosition(message % {"what": what, "given": str(given)[:10]})
