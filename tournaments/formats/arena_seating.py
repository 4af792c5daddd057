"""Seating an arena: which of those who are free get a table now, and who waits for a better one.

A perfect table opens at once. Each flaw makes it wait for a share of the arena's patience, in the
hope that somebody who suits better will finish. When nobody else is playing, nothing is held back.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations, islice, product
from typing import NamedTuple

from tournaments.formats.programme import Programme
from tournaments.formats.tables import Draw, table_sizes

REST, PATIENCE = 5, 20  # seconds: to read a result, and then the most that a flaw is waited out
# The share of the patience for which a table waits: if all at it have just met, if it has one
# person, and if it reaches from the top of the standings to the bottom.
SAME_FACES, ALONE, FAR_APART = 1.0, 0.6, 0.5
NEIGHBOURS = 3  # tables on each side, with which one may swap a player
FEW_TABLES = 3  # with fewer in play, whoever is left over could wait long for the next to end
# With fewer than so many in play another seldom ends in time, so only this share is spent on it.
HOPEFUL_TABLES, LITTLE_HOPE = 4, 0.5


class Free(NamedTuple):
    """Those who could be seated now."""

    waited: Mapping[int, float]  # for each person, as a share of the patience
    bots: Sequence[int]
    coming: int  # people who are playing, or reading their result
    blocks: Set[tuple[int, int]] = frozenset()  # both ways round
    reading: int = 0  # those of `coming` who are free in a moment


def seat(programme: Programme, free: Free) -> Draw:
    """Return the tables to open now, each with its leader first."""
    return _Seating(programme, free).tables()


class _Seating:
    def __init__(self, programme: Programme, free: Free) -> None:
        self.free, self.size = free, programme.setup.table_size
        standings = programme.standings()
        self.height = dict.fromkeys(free.bots, 1.0)  # for those that have yet to play
        self.height |= {one.entrant: one.place / len(standings) for one in standings}
        self.faces: dict[int, Sequence[int]] = {}  # those of each one's last table
        self.leads = Counter[int]()  # how many more than their share, in twelfths
        wanted = {*free.waited, *free.bots}
        for table in (table for one in programme.rounds for table in one):
            if not wanted.isdisjoint(table.entrants):
                self.leads[table.entrants[0]] += 12
                for one in table.entrants:
                    self.faces[one] = table.entrants
                    self.leads[one] -= 12 // len(table.entrants)

    def tables(self) -> Draw:
        groups = [part for group in self._groups() for part in self._without_blocks(group)]
        due = [one for one in groups if not self.free.coming or self._is_due(one)]
        self._fill_with_bots(due)
        return [sorted(one, key=self.leads.__getitem__) for one in due if len(one) > 1]

    def _groups(self) -> Draw:
        """Cut the people into tables by their standing, then swap apart those who clash."""
        waited, size = self.free.waited, self.size
        people = sorted(waited, key=lambda one: (-waited[one], self.height[one]))
        shares_evenly = size > 2 and self.free.coming < FEW_TABLES * size
        seated = len(people) if shares_evenly else len(people) - len(people) % size
        order = iter(sorted(people[:seated], key=self.height.__getitem__))
        groups = [list(islice(order, n)) for n in (table_sizes(seated, size) if seated else [])]
        over = people[seated:]
        while self._swap_once(groups, over):
            pass
        return [*groups, over] if over else groups

    def _swap_once(self, groups: Draw, over: list[int]) -> bool:
        """Make at each table with a clash the swap that helps most. Return whether any did."""

        def cost(group: list[int]) -> float:
            if group is over:  # whoever has waited longest is the last to be left over
                return sum(self.free.waited[one] for one in group) / 100
            # A clash outweighs any distance in the standings.
            return 10 * self._clashes(group) + self._spread(group)

        has_swapped = False
        for at, group in enumerate(groups):
            if not self._clashes(group):
                continue
            best, swap = -1e-9, None
            near = [*groups[max(0, at - NEIGHBOURS) : at], *groups[at + 1 : at + 1 + NEIGHBOURS]]
            for other in (*near, over):
                before = cost(group) + cost(other)
                for a, b in product(range(len(group)), range(len(other))):
                    group[a], other[b] = other[b], group[a]
                    if (change := cost(group) + cost(other) - before) < best:
                        best, swap = change, (other, a, b)
                    group[a], other[b] = other[b], group[a]
            if swap:
                other, a, b = swap
                group[a], other[b], has_swapped = other[b], group[a], True
        return has_swapped

    def _have_just_met(self, one: int, other: int) -> bool:
        return other in self.faces.get(one, ()) or one in self.faces.get(other, ())

    def _clashes(self, group: Sequence[int]) -> int:
        """Return the pairs who have just met. A block counts for more than they all could."""
        pairs = combinations(group, 2)
        return sum(100 if two in self.free.blocks else self._have_just_met(*two) for two in pairs)

    def _spread(self, group: Sequence[int]) -> float:
        heights = [self.height[one] for one in group]
        return max(heights) - min(heights)

    def _without_blocks(self, group: list[int]) -> Iterator[list[int]]:
        """Split a group, if it must be, so that no two with a block between them share a table."""
        while group:
            part: list[int] = []
            for one in group:
                if not any((one, other) in self.free.blocks for other in part):
                    part.append(one)
            yield part
            group = [one for one in group if one not in part]

    def _is_due(self, group: list[int]) -> bool:
        pairs = len(group) * (len(group) - 1) // 2
        flaws = (
            SAME_FACES * self._clashes(group) / max(1, pairs)
            + ALONE * (self.size - len(group)) / (self.size - 1)
            + FAR_APART * self._spread(group)
        )
        # Nobody is given bots a moment before a person is free.
        is_held = len(group) < self.size and self.free.reading > 0
        has_hope = self.free.reading or self.free.coming >= HOPEFUL_TABLES * self.size
        due = 1 if is_held else min(1 if has_hope else LITTLE_HOPE, flaws)
        return max(self.free.waited[one] for one in group) >= due

    def _fill_with_bots(self, groups: Draw) -> None:
        """Give each free bot to the table that is shortest, so first to whoever would be alone."""
        bots = list(self.free.bots)
        while bots and (short := [one for one in groups if len(one) < self.size]):
            group = min(short, key=lambda one: (len(one), -self.free.waited[one[0]]))
            _clashes, _spread, bot = min(
                (self._clashes([*group, bot]), self._spread([*group, bot]), bot) for bot in bots
            )
            group.append(bot)
            bots.remove(bot)
