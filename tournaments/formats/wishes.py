"""An organiser's wishes for a round: who sits apart, who together, and who at which table."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from tournaments.formats.leads import share_leads
from tournaments.formats.tables import Draw, PastSeating

STEPS = 300


class Wishes(NamedTuple):
    """Who is to sit apart, who together, and who at which table."""

    apart: Sequence[tuple[int, int]] = ()
    together: Sequence[tuple[int, int]] = ()
    pins: Mapping[int, int] = {}  # each entrant's table, from 1

    def granted(self, draw: Draw, past: PastSeating, chance: Random) -> Draw:
        """Return the draw with as many wishes met as can be, at the cost of the fewest repeats."""
        import numpy as np  # only now, since a web process can mostly do without it

        from tournaments.formats.search import WISH, Search

        index = {one: n for n, one in enumerate(sorted(one for table in draw for one in table))}
        cost = np.zeros((len(index), len(index)))
        wanted = {**dict.fromkeys(self.apart, WISH), **dict.fromkeys(self.together, -WISH)}
        for one, other in combinations(self.pins, 2):
            wanted[one, other] = -WISH if self.pins[one] == self.pins[other] else WISH
        for (one, other), price in wanted.items():
            if one in index and other in index:
                cost[index[one], index[other]] = cost[index[other], index[one]] = price
        if cost.any():
            draw = Search([draw], past, cost).run(STEPS, chance).draws[0]
            share_leads([draw], past.led)
        return self.pinned(draw)

    def pinned(self, draw: Draw) -> Draw:
        """Return the same tables, renumbered to put the pinned entrants at theirs."""
        draw = list(draw)
        for entrant, number in self.pins.items():
            at = next((n for n, table in enumerate(draw) if entrant in table), None)
            if at is not None and number <= len(draw) and draw[at][1:] and draw[number - 1][1:]:
                draw[at], draw[number - 1] = draw[number - 1], draw[at]
        return draw

    def unmet(self, draw: Draw) -> int:
        """Return how many wishes a draw does not meet."""
        at = {one: number for number, table in enumerate(draw, start=1) for one in table}
        return (
            sum(at.get(one, -1) == at.get(other, -2) for one, other in self.apart)
            + sum(a in at and b in at and at[a] != at[b] for a, b in self.together)
            + sum(at.get(one, number) != number for one, number in self.pins.items())
        )
