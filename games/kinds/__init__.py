"""The kinds of table. Each class owns all that differs about its kind.

Code elsewhere asks `kind_of(match)`, and never compares `match.kind`.
"""

from collections.abc import Mapping

from games.kinds.arena import ArenaTable
from games.kinds.base import TableKind
from games.kinds.daily import Daily
from games.kinds.friendly import FriendlyTable
from games.kinds.ladder import LadderMatch
from games.kinds.lesson import Lesson
from games.kinds.over_days import OverDaysTable
from games.kinds.quick_match import QuickMatch
from games.kinds.tournament import TournamentTable
from games.models import Kind, Match

__all__ = ["KINDS", "TableKind", "kind_of"]

KINDS: Mapping[str, TableKind] = {
    Kind.CASUAL: TableKind(),
    Kind.FRIENDLY: FriendlyTable(),
    Kind.DAILY: Daily(),
    Kind.QUICK_MATCH: QuickMatch(),
    Kind.LESSON: Lesson(),
    Kind.LADDER: LadderMatch(),
    Kind.TOURNAMENT: TournamentTable(),
    Kind.ARENA: ArenaTable(),
    Kind.OVER_DAYS: OverDaysTable(),
}


def kind_of(match: Match) -> TableKind:
    """Return the object that says how this match's kind of table behaves."""
    return KINDS[match.kind]
