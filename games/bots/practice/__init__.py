"""The games again, in arrays, so that a bot can try thousands of rounds in a second.

Nothing here checks a move. The engine is the authority, and a test holds the two together.
"""

from games.bots.practice.piles import DuelTables, EightsTables
from games.bots.practice.tables import Options, Tables
from games.bots.practice.tricks import TrickTables

__all__ = ["TABLES", "Options", "Tables"]

TABLES: dict[str, type[Tables]] = {
    "classic": TrickTables,
    "duel": DuelTables,
    "eights": EightsTables,
}
