"""Cards as numbers, and sets of cards as rows that count each one.

A move is a card's number times four, plus the suit that it has or names.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import HEIGHT, JOKER, PACK, SUITS, Card, Move, card_of, named_suit

Array = NDArray[Any]
Index = Array | int  # many tables, seats or cards at once, or just one

CARDS = (*PACK, JOKER)
NUMBER = {card: number for number, card in enumerate(CARDS)}
NO_CARD = len(CARDS)  # a draw or a pass
WIDTH = NO_CARD + 1


def row(value: Callable[[Card], float]) -> Array:
    """Return a row with `value` of each card, and 0 for no card."""
    return np.array([*map(value, CARDS), 0], np.float32)


def grid(value: Callable[[Card, Card], bool]) -> Array:
    """Return a matrix of a relation between two cards.

    `cards @ grid` counts, for each card, those of `cards` that stand so to it.
    """
    return np.pad([[value(a, b) for b in CARDS] for a in CARDS], (0, 1)).astype(np.float32)


def counted(cards: Iterable[Card]) -> Array:
    """Return a row that counts each of these cards."""
    return np.bincount([NUMBER[card] for card in cards], minlength=WIDTH).astype(np.float32)


def numbered(move: Move) -> int:
    """Return a move's number. A draw and a pass share one."""
    card = card_of(move)
    return 4 * NUMBER[card] + SUITS.index(named_suit(move) or card[1]) if card else 4 * NO_CARD


ONE = np.eye(WIDTH, dtype=np.float32)
SUIT = row(lambda card: max(0, SUITS.find(card[1]))).astype(int)
HEIGHTS = row(HEIGHT.__getitem__)
IN_SUIT = np.stack([row(lambda card, s=s: card[1] == s) for s in SUITS], axis=1)  # type: ignore[misc]
HIGHER = grid(lambda a, b: a[1] == b[1] and HEIGHT[a] > HEIGHT[b])
SAME_RANK = grid(lambda a, b: a[0] == b[0])
MATCHES = grid(lambda a, b: a[0] == b[0] or a[1] == b[1])
