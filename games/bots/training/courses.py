"""Which networks there are, and the tables at which each practises."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from games.bots.features import describe, tables_for
from games.bots.network import Level, Network
from games.bots.players import Player
from games.bots.training.learning import Learner
from games.bots.training.optimisers import Adam, Soap
from games.bots.training.partners import SIMPLE, VARIED
from games.bots.training.practising import practise
from games.bots.training.watching import learn_to_read, watch
from games.engine import BadRules, Rules, read_rules
from games.engine.rulebook import GAMES

TABLES_A_LESSON = 3


@dataclass(frozen=True)
class Course:
    """The recipe for one network: its game, its shape and how long it trains."""

    name: str
    game: str
    sizes: tuple[int, ...]  # of table, each as often as it should be met
    widths: tuple[int, ...]  # of the network's hidden layers
    lessons: int
    rate: float
    # The share of rounds against partners, since people are not experts either.
    sparring: float = 0.6
    partners: tuple[Player, ...] = SIMPLE
    unusual: float = 0.1  # how often each option is drawn at random
    scorings: tuple[float, ...] = (0.45, 0.4, 0.15)  # how often wins, points and penalty count
    rounds: int = 800  # under each draw of the rules, or fewer at a table of over four
    optimiser: type[Adam] = Adam
    choices_a_step: int = 1024

    def rules(self, chance: np.random.Generator) -> Rules:
        """Draw the rules of a table to practise at, now and then with unusual options."""
        game, players = GAMES[self.game], int(chance.choice(self.sizes))
        options: dict[str, object] = {"game": self.game}
        if game.counts_points:
            options["scoring"] = str(chance.choice(["wins", "points", "penalty"], p=self.scorings))
        unusual = {**game.options, "open_hands": (True,), "target": (30, 50, 200), "rounds": (4,)}
        for option, values in unusual.items():
            if chance.random() < self.unusual:
                with suppress(BadRules):
                    changed = options | {option: values[chance.integers(len(values))]}
                    read_rules(changed, players)
                    options = changed
        return read_rules(options, players)

    def tables(self, chance: np.random.Generator) -> Iterator[tuple[Rules, int]]:
        """Draw the tables of one lesson: their rules, and how many rounds to play under them."""
        for _ in range(TABLES_A_LESSON):
            rules = self.rules(chance)
            yield rules, 4 * self.rounds // max(4, rules.players)

    def train(self, seed: int) -> Network:
        """Train a network from nothing, and return it."""
        # The name is in the seed, and the arena shuffles another way, so no test deal is ever met.
        return self._train(np.random.default_rng([seed, *self.name.encode()]))

    def _train(self, chance: np.random.Generator) -> Network:
        levels: tuple[Level, ...] = get_args(Level)
        level: Level = next((one for one in levels if self.name.endswith(one)), "expert")
        sample = tables_for(self.game, level).dealt(self.rules(chance), 1, chance)
        inputs = describe(sample, sample.options(np.arange(1)), level).shape[1]
        network = Network.untaught([inputs, *self.widths], chance)
        learner = Learner(self.optimiser(network), self.choices_a_step)
        for lesson in range(self.lessons):
            played = []
            for rules, rounds in self.tables(chance):
                played += practise(
                    network, level, rules, rounds, self.partners, self.sparring, chance
                )
            left = 1 - lesson / self.lessons
            learner.learn(played, self.rate * (left + 0.02), 0.04 * (left + 0.35), chance)
        return network


@dataclass(frozen=True)
class MasterCourse(Course):
    """The recipe for a network of `master`. It uses the shipped reader and partners."""

    sparring: float = 0.9
    partners: tuple[Player, ...] = VARIED
    unusual: float = 0.04
    scorings: tuple[float, ...] = (0.6, 0.32, 0.08)
    rounds: int = 1600
    optimiser: type[Adam] = Soap
    choices_a_step: int = 4096


@dataclass(frozen=True)
class ReaderCourse(MasterCourse):
    """The recipe for a network that reads the rivals' hands for `master`."""

    rounds: int = 400

    def _train(self, chance: np.random.Generator) -> Network:
        inputs = watch(self.rules(chance), 1, chance)[0][0].shape[1]
        optimiser = self.optimiser(Network.untaught([inputs, *self.widths], chance))
        for lesson in range(self.lessons):
            guesses = []
            for rules, rounds in self.tables(chance):
                guesses += watch(replace(rules, open_hands=False), rounds, chance)
            learn_to_read(optimiser, guesses, self.rate * (1.02 - lesson / self.lessons), chance)
        return optimiser.network


CROWDS = (3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 6, 6, 7, 9, 12)
COURSES = [
    Course("classic-strong", "classic", (2,) * 4 + CROWDS, (12,), 140, 0.015, sparring=1),
    Course("duel-strong", "duel", (2,), (8,), 5, 0.02),
    Course("classic-expert", "classic", CROWDS, (128, 64), 760, 0.003, sparring=0.8),
    Course("classic-2-expert", "classic", (2,), (128, 64), 640, 0.003),
    Course("eights", "eights", (2, 2, 2, 3, 3, 4, 4, 5, 6, 7), (64, 32), 110, 0.004),
    Course("duel-expert", "duel", (2,), (64, 32), 100, 0.004),
    ReaderCourse("classic-2-reader", "classic", (2,), (64, 32), 200, 0.006),
    ReaderCourse("classic-reader", "classic", CROWDS, (64, 32), 110, 0.006),
    MasterCourse("classic-2-master", "classic", (2,), (192, 96), 950, 0.005),
    MasterCourse("classic-master", "classic", CROWDS, (192, 96), 450, 0.005, sparring=0.6),
]
