"""Two ways to turn a batch's slopes into a step of a network's weights."""

import numpy as np

from games.bots.network import Network
from games.bots.practice.cards import Array

NEVER_NOUGHT = 1e-12  # or a unit that never fires sinks to subnormal numbers, which are slow


class Adam:
    """Steps by each weight's average slope, over that slope's usual size (Kingma and Ba, 2015)."""

    def __init__(self, network: Network) -> None:
        self.network, self.steps = network, 0
        self.drift = [np.zeros_like(layer) for layer in network.layers]
        self.spread = [np.zeros_like(layer) for layer in network.layers]

    def step(self, slopes: list[Array], rate: float) -> None:
        """Move the network's weights up these slopes."""
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        parts = zip(self.network.layers, slopes, self.drift, self.spread, strict=True)
        for layer, slope, drift, spread in parts:
            slope += NEVER_NOUGHT
            drift += 0.1 * (slope - drift)
            spread += 0.001 * (slope * slope - spread)
            layer += rate * drift / (np.sqrt(spread) + 1e-7)


class Soap(Adam):
    """Adam along the main axes of each layer's slopes (Vyas and others, 2024).

    Many features say nearly the same, and this learns from their differences much sooner.
    """

    WARMING_UP, AXES_LAST = 100, 50  # steps

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self.squares = [
            [np.zeros((side, side), np.float32) for side in layer.shape] for layer in network.layers
        ]
        self.axes: dict[int, list[Array]] = {}

    def step(self, slopes: list[Array], rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / self.WARMING_UP) * (1 - 0.99**self.steps) ** 0.5
        parts = zip(self.network.layers, slopes, self.drift, self.spread, strict=True)
        for number, (layer, slope, drift, spread) in enumerate(parts):
            slope += NEVER_NOUGHT
            for square, side in zip(self.squares[number], (slope, slope.T), strict=True):
                square += 0.01 * (side @ side.T - square)
            if self.steps % self.AXES_LAST == 1:
                self.axes[number] = [np.linalg.eigh(square)[1] for square in self.squares[number]]
            ins, outs = self.axes[number]
            drift += 0.1 * (slope - drift)
            spread += 0.01 * ((ins.T @ slope @ outs) ** 2 + 1e-20 - spread)
            layer += rate * ins @ (ins.T @ drift @ outs / (np.sqrt(spread) + 1e-6)) @ outs.T
