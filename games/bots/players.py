"""Players for practice tables. Each marks the moves, and the highest mark is played."""

from collections.abc import Callable, Sequence

import numpy as np

from games.bots.features import describe
from games.bots.network import Level, network_for
from games.bots.practice import Options, Tables
from games.bots.practice.cards import HEIGHTS, IN_SUIT, NO_CARD, Array
from games.bots.practice.piles import PileTables
from games.bots.practice.tricks import TrickTables

Player = Callable[[Tables, Options, np.random.Generator], Array]


def careless(tables: Tables, options: Options, chance: np.random.Generator) -> Array:
    """Mark the moves at random."""
    return chance.random(len(options.moves))


def by_the_book(tables: Tables, options: Options, chance: np.random.Generator) -> Array:
    """Mark the moves much as `tips` plays, and as people do who have read the rules."""
    at, owner, card = options.tables, options.owner, options.moves // 4
    length = (tables.hands[at, tables.turn[at]] @ IN_SUIT)[owner, options.moves % 4]
    if isinstance(tables, TrickTables):
        takes = tables.beats[tables.best[at][owner], card]
        return 1000 * takes + 20 * length + HEIGHTS[card]
    assert isinstance(tables, PileTables)
    return 20 * length + tables.points[card] - 1000 * tables.wild[card] - 2000 * (card == NO_CARD)


def liking(tables: Tables, options: Options, level: Level) -> Array:
    """Return how much the level's shipped network likes each move."""
    return network_for(tables.rules, level)(describe(tables, options, level))[:, 0]


def strong(tables: Tables, options: Options, chance: np.random.Generator) -> Array:
    """Mark the moves by the `strong` network's liking."""
    return liking(tables, options, "strong")


def expert(tables: Tables, options: Options, chance: np.random.Generator) -> Array:
    """Mark the moves by the `expert` network's liking."""
    return liking(tables, options, "expert")


def sloppy(tables: Tables, options: Options, chance: np.random.Generator) -> Array:
    """Mark the moves as `expert` does, with many small slips."""
    return 0.3 * expert(tables, options, chance) + chance.gumbel(size=len(options.moves))


def choosing(
    tables: Tables, players: Sequence[Player], seated: Array, chance: np.random.Generator
) -> Callable[[Options], Array]:
    """Return a chooser for `Tables.play_out` that lets each seat's player pick its moves.

    `seated` has the number of a player for each table and seat.
    """

    def choose(options: Options) -> Array:
        marks = np.zeros(len(options.moves))
        movers = seated[options.tables, tables.turn[options.tables]]
        for number, player in enumerate(players):
            if (theirs := movers == number).any():
                marks[theirs[options.owner]] = player(tables, options.only(theirs), chance)
        return options.best(marks)

    return choose
