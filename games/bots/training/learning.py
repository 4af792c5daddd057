"""Nudging a network towards the choices that turned out well: actor and critic."""

import numpy as np

from games.bots.practice.cards import Array
from games.bots.training.optimisers import Adam
from games.bots.training.practising import Choices, odds_of


class Learner:
    """A network in training."""

    def __init__(self, optimiser: Adam, choices_a_step: int) -> None:
        self.optimiser, self.network = optimiser, optimiser.network
        self.choices_a_step = choices_a_step

    def learn(
        self, played: list[Choices], rate: float, curiosity: float, chance: np.random.Generator
    ) -> None:
        """Go once through these choices in shuffled batches, with a step for each batch.

        `curiosity` is the reward for keeping the odds of the moves spread out.
        """
        features, sizes, picked, odds, gain = map(np.concatenate, zip(*played, strict=True))
        firsts = sizes.cumsum() - sizes
        steps = max(1, len(sizes) // self.choices_a_step)
        for some in np.array_split(chance.permutation(len(sizes)), steps):
            owner = np.repeat(np.arange(len(some)), sizes[some])
            starts = sizes[some].cumsum() - sizes[some]
            rows = np.arange(len(owner)) + (firsts[some] - starts)[owner]
            choices = Choices(features[rows], sizes[some], picked[some], odds[some], gain[some])
            self.optimiser.step(self._slopes(choices, starts, owner, curiosity), rate)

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
