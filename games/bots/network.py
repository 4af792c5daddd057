"""A small network. For each move it gives a liking, and the gain to expect from making it."""

from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Literal

import numpy as np

from games.bots.practice.cards import Array
from games.bots.trained import SHIPPED, has_master, networks
from games.engine import Rules

Level = Literal["strong", "expert", "master"]


class Network:
    """A few dense layers, with ReLU between them."""

    def __init__(self, layers: list[Array]) -> None:
        self.layers = layers  # the last row of each is its bias

    @classmethod
    def untaught(cls, sizes: list[int], chance: np.random.Generator) -> "Network":
        """Return a network with random weights. `sizes` are its input and hidden widths."""
        layers = [
            np.vstack([chance.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)])
            for inputs, outputs in pairwise([*sizes, 2])
        ]
        layers[-1] *= 0.1
        return cls([layer.astype(np.float32) for layer in layers])

    def __call__(self, features: Array) -> Array:
        return self.activity(features)[-1]

    def activity(self, features: Array) -> list[Array]:
        """Return the input, and what each layer makes of it."""
        values = [features]
        for layer in self.layers:
            made = values[-1] @ layer[:-1]
            made += layer[-1]
            values.append(made if layer is self.layers[-1] else np.maximum(made, 0, out=made))
        return values

    def slopes(self, activity: list[Array], wanted: Array) -> list[Array]:
        """Return how each weight should change for the outputs to move as `wanted`."""
        slopes = []
        for layer, inputs in zip(self.layers[::-1], activity[-2::-1], strict=True):
            slopes.append(np.vstack([inputs.T @ wanted, wanted.sum(axis=0)]))
            if layer is not self.layers[0]:
                wanted = wanted @ layer[:-1].T
                wanted *= inputs > 0
        return slopes[::-1]

    def save(self, path: Path) -> None:
        np.savez(path, *(layer.astype(np.float16) for layer in self.layers))

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as saved:
            return cls([layer.astype(np.float32) for layer in saved.values()])


@cache
def shipped(name: str) -> Network:
    """Return the shipped network of this name."""
    return Network.load(SHIPPED / f"{name}.npz")


def network_for(rules: Rules, level: Level | Literal["reader"]) -> Network:
    """Return the shipped network that was trained most closely for this table."""
    closest = f"{rules.game}-{rules.players}-{level}", f"{rules.game}-{level}", rules.game
    return shipped(next(name for name in closest if name in networks()))


def best_level(rules: Rules) -> Level:
    """Return the strongest level that has a network of its own for this game."""
    return "master" if has_master(rules.game) else "expert"
