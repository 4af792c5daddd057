"""Whom a network meets in practice, besides itself."""

from collections.abc import Sequence

import numpy as np

from games.bots.players import Player, by_the_book, careless, expert, sloppy, strong
from games.bots.practice.cards import Array

SIMPLE = (careless, by_the_book)
# Each is here as often as it is met. A bot that reads hands must meet many ways of playing.
VARIED = (*[expert] * 10, *[by_the_book] * 6, careless, careless, strong, sloppy)


def drawn(
    partners: Sequence[Player], shape: tuple[int, ...], chance: np.random.Generator
) -> tuple[list[Player], Array]:
    """Draw partners by lot. Return the different players, and an array of their numbers."""
    players = list(dict.fromkeys(partners))
    numbers = np.array([players.index(partner) for partner in partners])
    return players, numbers[chance.integers(len(partners), size=shape)]
