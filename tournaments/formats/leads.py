"""Sharing out the first lead, which wins more than its share of rounds."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tournaments.formats.tables import Draw


def share_leads(draws: Sequence[Draw], before: Counter[int]) -> None:
    """Reorder each table so that, with `before`, everyone leads as evenly as the tables allow."""
    led, leading = Counter(before), defaultdict[int, list[list[int]]](list)
    for table in (table for draw in draws for table in draw if table[1:]):
        # One of these takes the lead, and may pass on an earlier one, and so on down a chain.
        route: dict[int, tuple[list[int], int | None]] = dict.fromkeys(table, (table, None))
        reached = list(table)
        for player in reached:
            for earlier in leading[player]:
                new = [other for other in earlier if other not in route]
                route |= dict.fromkeys(new, (earlier, player))
                reached += new
        taker: int | None = min(reached, key=lambda player: led[player])
        led.update([taker] if taker is not None else [])
        while taker is not None:
            taken, giver = route[taker]
            if giver is not None:
                leading[giver].remove(taken)
            taken.insert(0, taken.pop(taken.index(taker)))
            leading[taker].append(taken)
            taker = giver
