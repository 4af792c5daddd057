"""Playing a batch of rounds, and working out afterwards how each choice turned out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.bots import stakes
from games.bots.features import describe, tables_for
from games.bots.network import Level, Network
from games.bots.players import Player, choosing
from games.bots.practice import Options, Tables
from games.bots.practice.cards import Array
from games.bots.training.partners import drawn
from games.engine import Rules

# How far a choice is judged by what really followed, and not by the network's next estimate.
PATIENCE = 0.7


class Choices(NamedTuple):
    """Choices that the network made in practice, and how each turned out."""

    features: Array  # a row for each move that was open
    sizes: Array  # from here on, one for each choice: how many moves were open
    picked: Array  # which of them was made
    odds: Array  # how likely that was
    gain: Array  # and what came of it


def odds_of(liking: Array, starts: Array, owner: Array) -> Array:
    """Turn likings into the chance of each move at its table, by softmax."""
    odds = np.exp(liking - np.maximum.reduceat(liking, starts)[owner])
    odds /= np.add.reduceat(odds, starts)[owner]
    return odds


def practise(
    network: Network,
    level: Level,
    rules: Rules,
    rounds: int,
    partners: Sequence[Player],
    sparring: float,
    chance: np.random.Generator,
) -> list[Choices]:
    """Play so many rounds, and return the network's choices with what each gained.

    `sparring` is the share of tables at which the network meets one of `partners`, not itself.
    """
    tables = tables_for(rules.game, level).dealt(rules, rounds, chance)
    if stakes.counts_points(rules) and rules.target:
        started = chance.random(tables.totals.shape) < 0.6
        tables.totals[:] = chance.integers(rules.target, size=started.shape) * started
    others, partner = drawn(partners, (rounds, 1), chance)
    players = np.tile((partner + 1) * (chance.random((rounds, 1)) < sparring), rules.players)
    players[np.arange(rounds), chance.integers(rules.players, size=rounds)] = 0
    turns = []

    def learner(tables: Tables, options: Options, chance: np.random.Generator) -> Array:
        features, starts = describe(tables, options, level), options.starts
        liking, expected = network(features).T
        odds = odds_of(liking, starts, options.owner)
        marks = liking + chance.gumbel(size=len(liking))
        made = options.best(marks)
        choices = Choices(features, np.bincount(options.owner), made - starts, odds[made], made)
        where = options.tables, tables.turn[options.tables]
        turns.append((where, choices, np.add.reduceat(odds * expected, starts), expected[made]))
        return marks

    tables.play_out(choosing(tables, (learner, *others), players, chance), chance)
    ahead = stakes.gains(tables).astype(np.float32) * stakes.scale(rules)
    judged = []
    for where, choices, before, after in reversed(turns):
        judged.append(choices._replace(gain=ahead[where]))
        ahead[where] = before + PATIENCE * (ahead[where] - after)
    return judged
