"""Trying moves out on many guesses at the hidden cards."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from games.bots import stakes
from games.bots.features import describe
from games.bots.features.reading import read_leaning
from games.bots.network import Level, network_for
from games.bots.players import by_the_book, careless, choosing, expert
from games.bots.practice import TABLES, Options, Tables
from games.bots.practice.cards import Array, numbered
from games.bots.practice.imagining import imagined
from games.engine import Move, View

# After three times round a table of up to four, a quick look takes the network's word for the rest.
LAPS, MOST_TURNS = 3, 12
LEARNED, CARELESS, BOOKISH = range(3)  # the ways in which a seat may play on


def tried(
    view: View[Any],
    moves: Sequence[Move],
    deals: int,
    chance: np.random.Generator,
    leaning: Array | None = None,
) -> Tables:
    """Return the same `deals` guesses for each move in turn, with that move made."""
    tables = imagined(TABLES[view.rules.game].seen(view), deals, chance, leaning)
    if moves:
        tables = tables.at(np.tile(np.arange(deals), len(moves)))
        first = np.repeat([numbered(move) for move in moves], deals)
        tables.play(np.arange(len(first)), first, chance)
    return tables


def played_out(
    view: View[Any],
    moves: Sequence[Move],
    deals: int,
    chance: np.random.Generator,
) -> Tables:
    """Try each move, and play on to the round's end with the expert's network in every seat.

    `moves` may be empty.
    """
    tables = tried(view, moves, deals, chance)
    tables.play_out(lambda options: options.best(expert(tables, options, chance)), chance)
    return tables


def quick_look(
    view: View[Any],
    moves: Sequence[Move],
    deals: int,
    chance: np.random.Generator,
    level: Level = "expert",
) -> Array:
    """Estimate what each move gains in the match, if each rival plays on as they seem to have.

    The master guesses the hands by its reader. It too plays on by the quicker `expert` network.
    """
    tables = tried(view, moves, deals, chance, read_leaning(view) if level == "master" else None)
    network = network_for(view.rules, "expert")
    expected, turns = np.zeros(len(tables.turn)), count(1)
    is_late = False

    def learned(tables: Tables, options: Options, chance: np.random.Generator) -> Array:
        liking, gain = network(describe(tables, options)).T
        if is_late:
            own = tables.turn[options.tables] == view.seat
            expected[options.tables[own]] = gain[options.best(liking)[own]]
            tables.left_off[options.tables[own]] = True
        return liking

    seated = np.tile(_styles(tables.at(np.arange(deals)), view, chance), (len(moves), 1))
    if level == "master":  # good players give tricks away too, so it takes nobody for careless
        seated[seated == CARELESS] = LEARNED
    choose = choosing(tables, (learned, careless, by_the_book), seated, chance)

    def choose_in_time(options: Options) -> Array:
        nonlocal is_late
        is_late = next(turns) > min(LAPS * view.rules.players, MOST_TURNS)
        return choose(options)

    tables.play_out(choose_in_time, chance)
    finished = stakes.gains(tables)[:, view.seat]
    gains = np.where(tables.left_off, expected / stakes.scale(view.rules), finished)
    return gains.reshape(len(moves), deals).mean(axis=1)


def _styles(tables: Tables, view: View[Any], chance: np.random.Generator) -> Array:
    """Guess how each seat plays at each table.

    Whoever lacks the first habit is careless, and whoever has them all is bookish. The rest, and
    the viewer, play as the network does.
    """
    trust = tables.clues.trust(0, np.arange(view.rules.players))
    has = chance.random((len(tables.turn), *trust.shape)) < trust
    styles = np.select([has.all(axis=2), has[..., 0]], [BOOKISH, LEARNED], CARELESS)
    styles[:, view.seat] = LEARNED
    return styles
