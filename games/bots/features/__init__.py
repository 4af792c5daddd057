"""Each move described in numbers, from what its player may know. The weights depend on these."""

import numpy as np

from games.bots.features import piles, tricks, tricks_in_brief, tricks_in_depth
from games.bots.features.reading import read_outlook
from games.bots.network import Level
from games.bots.practice import TABLES, Options, Tables
from games.bots.practice.cards import Array
from games.bots.practice.piles import PileTables
from games.bots.practice.tells import WatchedTables
from games.bots.practice.tricks import TrickTables


def tables_for(game: str, level: Level) -> type[Tables]:
    """Return the kind of practice tables that keep all that this level looks at."""
    return WatchedTables if level == "master" else TABLES[game]


def describe(tables: Tables, options: Options, level: Level = "expert") -> Array:
    """Return the network's input: a row of features for each move."""
    if isinstance(tables, PileTables):
        return piles.describe(tables, options)
    assert isinstance(tables, TrickTables)
    if level == "strong":
        return tricks_in_brief.describe(tables, options)
    if level == "expert":
        return tricks.describe(tables, options, tricks.outlook(tables, options.tables))
    assert isinstance(tables, WatchedTables)
    see = read_outlook(tables, options.tables)
    return np.hstack([part.describe(tables, options, see) for part in (tricks, tricks_in_depth)])
