"""Every chance event of a match, worked out from its seed and its players' contributions.

Other programs check records against this method, which `docs/fair-shuffle.md` sets out. It must
never change.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from games.engine.cards import Card, Cards
from games.engine.rulebook import GAMES
from games.engine.rules import Rules
from games.engine.state import Reshuffle


def seal_of(seed: str) -> str:
    """Return a seed's seal, which is its hash.

    It is shown before play, since it pins the seed down without giving it away.
    """
    return hashlib.sha256(seed.encode()).hexdigest()


class Shuffler:
    """The source of a match's dealers, packs and new stocks."""

    def __init__(self, seed: str, contributions: Iterable[str] = ()) -> None:
        # Sorted, so that nobody gains a choice from the order in which they are listed.
        self.seed, self.contributions = seed, sorted(contributions)
        self._key = hashlib.sha256(",".join([seed, *self.contributions]).encode()).hexdigest()

    def dealer(self, rules: Rules, round_number: int) -> int:
        """Return the seat that deals a round.

        The first dealer is drawn by lot, and the deal moves one seat left each round.
        """
        first = _below(rules.players, self._bytes("dealer"))
        return (first + round_number - 1) % rules.players

    def pack(self, rules: Rules, round_number: int) -> Cards:
        """Return a round's shuffled pack, top card first."""
        return self._shuffled(GAMES[rules.game].pack(rules), f"pack {round_number}")

    def refills(self, round_number: int) -> Reshuffle:
        """Return the function that shuffles a round's discards into each new stock."""
        return lambda cards, number: self._shuffled(cards, f"refill {round_number} {number}")

    def _shuffled(self, cards: Sequence[Card], purpose: str) -> Cards:
        order, source = list(cards), self._bytes(purpose)
        for last in range(len(order) - 1, 0, -1):
            other = _below(last + 1, source)
            order[last], order[other] = order[other], order[last]
        return tuple(order)

    def _bytes(self, purpose: str) -> Iterator[int]:
        for block in count():
            yield from hashlib.sha256(f"{self._key}/{purpose}/{block}".encode()).digest()


def _below(limit: int, source: Iterator[int]) -> int:
    """Return an even choice from `range(limit)`.

    Bytes that would favour low numbers are skipped.
    """
    while (byte := next(source)) >= 256 - 256 % limit:
        pass
    return byte % limit
