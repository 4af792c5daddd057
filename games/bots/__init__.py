"""Bots, in plain Python. A bot gets a seat's view and a source of chance, and returns a move."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from random import Random
from typing import Any

from games.bots.tips import tips
from games.bots.trained import is_trained
from games.engine import Move, View

__all__ = ["BOTS", "Bot"]

Bot = Callable[[View[Any], Random], Move]


def random(view: View[Any], chance: Random) -> Move:
    """Choose any legal move."""
    return chance.choice(view.legal)


def _learned(name: str, view: View[Any], chance: Random, **settings: float) -> Move:
    if not is_trained(view.rules.game):
        return tips(view, chance)
    # Imported only by the process that thinks, since NumPy is big.
    bot: Callable[..., Move] = getattr(import_module("games.bots.learned"), name)
    return bot(view, chance, **settings)


# The ladder's characters, from the bottom. `benchmarks.ladder` says whether they are evenly spaced.
# Matches store these names, so a character can be given another bot and nobody loses a step.
LADDER: Mapping[str, Bot] = {
    "bubbles": partial(_learned, "wavering", care=-3),
    "toastie": partial(_learned, "wavering", care=-0.165),
    "sprout": partial(_learned, "wavering", care=-0.052),
    "tock": partial(_learned, "wavering", care=0.014),
    "skipper": partial(_learned, "wavering", care=0.085),
    "comet": partial(_learned, "wavering", care=0.23),
    "regina": partial(_learned, "master"),
}

BOTS: Mapping[str, Bot] = {
    "gentle": partial(_learned, "gentle"),
    "random": random,
    "tips": tips,
    "strong": partial(_learned, "strong"),
    "expert": partial(_learned, "expert"),
    "master": partial(_learned, "master"),
    **LADDER,
}
