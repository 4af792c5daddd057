"""Each move described in numbers, from what its player may know. The weights depend on these."""

from games.bots.features import piles, tricks, tricks_in_brief
from games.bots.network import Level
from games.bots.practice import Options, Tables
from games.bots.practice.cards import Array
from games.bots.practice.piles import PileTables
from games.bots.practice.tricks import TrickTables


def describe(tables: Tables, options: Options, level: Level = "expert") -> Array:
    """Return the network's input: a row of features for each move."""
    if isinstance(tables, TrickTables):
        return (tricks if level == "expert" else tricks_in_brief).describe(tables, options)
    assert isinstance(tables, PileTables)
    return piles.describe(tables, options)
