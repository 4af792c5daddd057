"""Every chance event of a match, worked out from its seed so that it can be repeated anywhere."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from games.engine.cards import Card, Cards
from games.engine.rulebook import GAMES
from games.engine.rules import Rules


@dataclass(frozen=True)
class Shuffler:
    seed: str

    def dealer(self, rules: Rules, round_number: int) -> int:
        """The first dealer is drawn by lot, and the deal moves one seat left each round."""
        first = _below(rules.players, self._bytes("dealer"))
        return (first + round_number - 1) % rules.players

    def pack(self, rules: Rules, round_number: int) -> Cards:
        return self._shuffled(GAMES[rules.game].pack(rules), f"pack {round_number}")

    def _shuffled(self, cards: Sequence[Card], purpose: str) -> Cards:
        order, source = list(cards), self._bytes(purpose)
        for last in range(len(order) - 1, 0, -1):
            other = _below(last + 1, source)
            order[last], order[other] = order[other], order[last]
        return tuple(order)

    def _bytes(self, purpose: str) -> Iterator[int]:
        for block in count():
            yield from hashlib.sha256(f"{self.seed}/{purpose}/{block}".encode()).digest()


def _below(limit: int, source: Iterator[int]) -> int:
    """An even choice from `range(limit)`: bytes that would favour low numbers are skipped."""
    return next(byte for byte in source if byte < 256 - 256 % limit) % limit
