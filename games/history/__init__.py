"""Finished matches: whose may be seen, filtering and paging them, and adding them up."""

from games.history.filters import Filters
from games.history.visibility import History, UnknownOpponent, visible_player

__all__ = ["Filters", "History", "UnknownOpponent", "visible_player"]
