"""Bots, in plain Python. A bot gets a seat's view and a source of chance, and returns a move."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from games.bots.learned import expert, gentle, strong
from games.bots.tips import tips
from games.engine import Move, View

__all__ = ["BOTS", "Bot"]

Bot = Callable[[View[Any], Random], Move]


def random(view: View[Any], chance: Random) -> Move:
    return chance.choice(view.legal)


BOTS: Mapping[str, Bot] = {
    "gentle": gentle,
    "random": random,
    "tips": tips,
    "strong": strong,
    "expert": expert,
}
