"""Which networks there are, and the tables at which each practises."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from games.bots.features import describe
from games.bots.network import Level, Network
from games.bots.practice import TABLES
from games.bots.training.learning import Learner
from games.bots.training.practising import practise
from games.engine import BadRules, Rules, read_rules
from games.engine.rulebook import GAMES

TABLES_A_LESSON = 3
UNUSUAL = 0.1  # how often each option is drawn at random


class Course(NamedTuple):
    """The recipe for one network: its game, its shape and how long it trains."""

    name: str
    game: str
    sizes: tuple[int, ...]  # of table, each as often as it should be met
    widths: tuple[int, ...]  # of the network's hidden layers
    lessons: int
    rate: float
    # The share of rounds against simple players, since people are not experts either.
    sparring: float = 0.6

    def rules(self, chance: np.random.Generator) -> Rules:
        """Draw the rules of a table to practise at, now and then with unusual options."""
        game, players = GAMES[self.game], int(chance.choice(self.sizes))
        options: dict[str, object] = {"game": self.game}
        if game.counts_points:
            options["scoring"] = str(
                chance.choice(["wins", "points", "penalty"], p=[0.45, 0.4, 0.15])
            )
        unusual = {**game.options, "open_hands": (True,), "target": (30, 50, 200), "rounds": (4,)}
        for option, values in unusual.items():
            if chance.random() < UNUSUAL:
                with suppress(BadRules):
                    changed = options | {option: values[chance.integers(len(values))]}
                    read_rules(changed, players)
                    options = changed
        return read_rules(options, players)

    def train(self, seed: int) -> Network:
        """Train a network from nothing, and return it."""
        # The name is in the seed, and the arena shuffles another way, so no test deal is ever met.
        chance = np.random.default_rng([seed, *self.name.encode()])
        level: Level = "strong" if self.name.endswith("strong") else "expert"
        sample = TABLES[self.game].dealt(self.rules(chance), 1, chance)
        inputs = describe(sample, sample.options(np.arange(1)), level).shape[1]
        learner = Learner(Network.untaught([inputs, *self.widths], chance))
        for lesson in range(self.lessons):
            played = []
            for _ in range(TABLES_A_LESSON):
                rules = self.rules(chance)
                rounds = 800 if rules.players <= 4 else 3200 // rules.players
                played += practise(learner.network, level, rules, rounds, self.sparring, chance)
            left = 1 - lesson / self.lessons
            learner.learn(played, self.rate * (left + 0.02), 0.04 * (left + 0.35), chance)
        return learner.network


CROWDS = (3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 6, 6, 7, 9, 12)
COURSES = [
    Course("classic-strong", "classic", (2,) * 4 + CROWDS, (12,), 140, 0.015, sparring=1),
    Course("duel-strong", "duel", (2,), (8,), 5, 0.02),
    Course("classic-expert", "classic", CROWDS, (128, 64), 760, 0.003, sparring=0.8),
    Course("classic-2-expert", "classic", (2,), (128, 64), 640, 0.003),
    Course("eights", "eights", (2, 2, 2, 3, 3, 4, 4, 5, 6, 7), (64, 32), 110, 0.004),
    Course("duel-expert", "duel", (2,), (64, 32), 100, 0.004),
]
