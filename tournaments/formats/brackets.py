"""The shapes of knockouts. Each slot is a table that takes seeds, or finishers of earlier slots."""

from collections.abc import Sequence
from itertools import count, zip_longest
from typing import Literal, NamedTuple

from tournaments.formats.tables import table_sizes

Side = Literal["main", "losers", "third", "final", "rematch"]


class Finisher(NamedTuple):
    """Whoever comes in a given place at an earlier slot."""

    slot: str
    rank: int  # from 0


Source = int | Finisher  # a seed counts from 0


class Slot(NamedTuple):
    """One table's position in a bracket, and where its players come from."""

    side: Side
    round: int  # on its side, from 1
    number: int  # in its round, from 1
    sources: tuple[Source, ...]
    height: float  # whoever goes out at a greater one ranks higher
    through: int = 1

    @property
    def key(self) -> str:
        return f"{self.side}-{self.round}-{self.number}"

    def finisher(self, rank: int) -> Finisher:
        return Finisher(self.key, rank)


def single(entrants: int, *, third_place: bool = False) -> list[Slot]:
    """Return the slots of a knockout in pairs."""
    *early, (last,) = _halving(entrants)
    slots = [slot for slots in early for slot in slots]
    if third_place and entrants > 3:
        losers = tuple(slot.finisher(1) for slot in early[-1])
        slots.append(Slot("third", 1, 1, losers, last.height - 0.5))
    return [*slots, last._replace(side="final", round=1)]


def double(entrants: int, *, old: bool = False) -> list[Slot]:
    """Return the slots of a double elimination, in which losers get a second life.

    The rematch is played only if the final's first source loses. `old` is the shape that
    events had before `_crossing`, which those that were drawn in it must keep.
    """
    main, slots, rounds = _halving(entrants), list[Slot](), count(1)

    def losers_round(sources: list[Source]) -> list[Source]:
        number = next(rounds)
        slots.extend(new := _paired("losers", number, sources))
        return [slot.finisher(0) for slot in new]

    # A forfeit on the main side ranks with the losers' round that it would have led to.
    slots += [slot._replace(height=1) for slot in main[0]]
    alive: list[Source] = [slot.finisher(1) for slot in main[0]]
    for number, above in enumerate(main[1:], start=1):
        slots += [slot._replace(height=2 * number) for slot in above]
        alive = losers_round(alive)
        if old:
            crossing = len(above) - 1 if number % 2 else len(above) // 2
        else:
            crossing = _crossing(number, len(above))
        dropped = [above[at ^ crossing] for at in range(len(above))]
        pairs = zip(dropped, alive, strict=True)
        alive = losers_round([one for slot, old in pairs for one in (slot.finisher(1), old)])
    final = Slot("final", 1, 1, (main[-1][0].finisher(0), alive[0]), 2 * len(main))
    again = Slot("rematch", 1, 1, (final.finisher(0), final.finisher(1)), final.height + 1)
    return [*slots, final, again]


def _crossing(drop: int, slots: int) -> int:
    """Return how far across the losers' side one round's losers drop in, as a mask of the place.

    Each round's go to a part that those from their own part of the draw have not gone to, so they
    meet again late, if at all. The first to drop in are mirrored.
    """
    eighths = (2, 4, 1, 6, 3, 5, 0)  # enough for 512 entrants
    return slots - 1 if drop == 1 else slots * eighths[drop - 2] // 8


def without_byes(slots: Sequence[Slot], entrants: int) -> list[Slot]:
    """Return the slots that the draw itself gives a match, each fed only by seeds and by others."""
    kept, passed_on = [], dict[Source, Source | None]()
    for slot in slots:
        comers = (passed_on.get(source, source) for source in slot.sources)
        sources = [
            one
            for one in comers
            if isinstance(one, Finisher) or (one is not None and one < entrants)
        ]
        if len(sources) > slot.through:
            kept.append(slot._replace(sources=tuple(sources)))
        else:
            passed_on |= dict(zip_longest(map(slot.finisher, range(len(slot.sources))), sources))
    return kept


def of_tables(entrants: int, size: int, through: int) -> list[Slot]:
    """Return the slots of a knockout at tables of more than two.

    The best `through` of each table go on, though never all of it, until one table is left.
    """
    sources: list[Source] = list(range(entrants))
    slots: list[Slot] = []
    for number in count(1):
        if len(sources) <= size:
            break
        tables = _snake(sources, table_sizes(len(sources), size)[::-1])
        new = [
            Slot("main", number, n, tuple(table), number, min(through, len(table) - 1))
            for n, table in enumerate(tables, start=1)
        ]
        sources = [s.finisher(rank) for rank in range(through) for s in new if rank < s.through]
        slots += new
    return [*slots, Slot("final", 1, 1, tuple(sources), number)]


def _halving(entrants: int) -> list[list[Slot]]:
    """Return the rounds of pairs that lead to one winner.

    Seeds beyond the field are byes. Eight are drawn 1v8, 4v5, 2v7, 3v6.
    """
    seeds = [0, 1]
    while len(seeds) < entrants:
        seeds = [one for seed in seeds for one in (seed, 2 * len(seeds) - 1 - seed)]
    rounds = [_paired("main", 1, list(seeds))]
    while len(rounds[-1]) > 1:
        rounds.append(_paired("main", len(rounds) + 1, [slot.finisher(0) for slot in rounds[-1]]))
    return rounds


def _paired(side: Side, number: int, sources: list[Source]) -> list[Slot]:
    pairs = zip(sources[::2], sources[1::2], strict=True)
    return [Slot(side, number, n, two, number) for n, two in enumerate(pairs, start=1)]


def _snake(sources: list[Source], sizes: list[int]) -> list[list[Source]]:
    """Deal the sources to tables there and back, so that the tables are of like strength."""
    tables: list[list[Source]] = [[] for _ in sizes]
    order = [
        number
        for row in range(max(sizes))
        for number in range(len(sizes))[:: -1 if row % 2 else 1]
        if row < sizes[number]
    ]
    standing = list(sources)
    for number in order:
        first, met = standing[0], {one.slot for one in tables[number] if isinstance(one, Finisher)}
        if isinstance(first, Finisher):  # of those who did equally well, one from another table
            equals = (
                one for one in standing if isinstance(one, Finisher) and one.rank == first.rank
            )
            first = next((one for one in equals if one.slot not in met), first)
        standing.remove(first)
        tables[number].append(first)
    return tables
