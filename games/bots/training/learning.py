"""Nudging a network towards the choices that turned out well: actor and critic, with Adam."""

import numpy as np

from games.bots.network import Network
from games.bots.practice.cards import Array
from games.bots.training.practising import Choices, odds_of

CHOICES_A_STEP = 1024


class Learner:
    """A network in training, with Adam's running averages."""

    def __init__(self, network: Network) -> None:
        self.network, self.steps = network, 0
        self.drift = [np.zeros_like(layer) for layer in network.layers]
        self.spread = [np.zeros_like(layer) for layer in network.layers]

    def learn(
        self, played: list[Choices], rate: float, curiosity: float, chance: np.random.Generator
    ) -> None:
        """Go once through these choices in shuffled batches, with a step for each batch.

        `curiosity` is the reward for keeping the odds of the moves spread out.
        """
        features, sizes, picked, odds, gain = map(np.concatenate, zip(*played, strict=True))
        firsts = sizes.cumsum() - sizes
        steps = max(1, len(sizes) // CHOICES_A_STEP)
        for some in np.array_split(chance.permutation(len(sizes)), steps):
            owner = np.repeat(np.arange(len(some)), sizes[some])
            starts = sizes[some].cumsum() - sizes[some]
            rows = np.arange(len(owner)) + (firsts[some] - starts)[owner]
            choices = Choices(features[rows], sizes[some], picked[some], odds[some], gain[some])
            self._step(self._slopes(choices, starts, owner, curiosity), rate)

    def _slopes(
        self, choices: Choices, starts: Array, owner: Array, curiosity: float
    ) -> list[Array]:
        activity = self.network.activity(choices.features)
        (liking, expected), made = activity[-1].T, starts + choices.picked
        odds = odds_of(liking, starts, owner)
        surprise = choices.gain - expected[made]
        # Every move is drawn towards its expected gain, and the one made by its surprise as well.
        pull = odds * (expected - curiosity * np.log(odds + 1e-9))
        pull[made] += surprise * np.minimum(odds[made] / choices.odds, 2)
        wanted = np.zeros_like(activity[-1])
        wanted[:, 0] = pull - odds * np.add.reduceat(pull, starts)[owner]
        wanted[made, 1] = surprise
        return self.network.slopes(activity, wanted / len(made))

    def _step(self, slopes: list[Array], rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        parts = zip(self.network.layers, slopes, self.drift, self.spread, strict=True)
        for layer, slope, drift, spread in parts:
            slope += 1e-12  # or a unit that never fires sinks to subnormal numbers, which are slow
            drift += 0.1 * (slope - drift)
            spread += 0.001 * (slope * slope - spread)
            layer += rate * drift / (np.sqrt(spread) + 1e-7)
