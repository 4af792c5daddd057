"""How far a bracket has got, worked out afresh from its seeds and its tables."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tournaments.formats.brackets import Finisher, Slot, Source, without_byes
from tournaments.formats.tables import Sitting


class SlotState(NamedTuple):
    """A slot as it stands."""

    slot: Slot
    depth: int  # one more than any slot that feeds it
    entrants: list[int]  # those known so far
    awaited: list[Finisher]
    order: list[int] | None  # once it is decided, the best first; whoever forfeits is left out
    table: Sitting | None

    @property
    def needs_a_table(self) -> bool:
        return self.order is None and self.table is None and not self.awaited


def progress(
    slots: Sequence[Slot], seeds: Sequence[int], tables: Mapping[str, Sitting]
) -> list[SlotState]:
    """Return the state of each slot, without a second final that proved needless."""
    states: dict[str, SlotState] = {}
    seed_of = {entrant: seed for seed, entrant in enumerate(seeds)}

    def comers(source: Source) -> Sequence[int] | None:
        if isinstance(source, int):
            return seeds[source : source + 1]
        order = states[source.slot].order
        return None if order is None else order[source.rank : source.rank + 1]

    for slot in slots:
        feeders = [source for source in slot.sources if isinstance(source, Finisher)]
        awaited = [source for source in feeders if comers(source) is None]
        entrants = [one for source in slot.sources for one in comers(source) or ()]
        if slot.side == "rematch" and not awaited:
            unbeaten = comers(states[feeders[0].slot].slot.sources[0]) or ()
            if len(entrants) < 2 or entrants[0] in unbeaten:
                continue
        table, order = tables.get(slot.key), None
        if table:
            entrants = list(table.entrants)
            if table.went_on is not None:
                order = list(table.went_on)
            elif table.places:  # of two who share a place, the better seed goes first
                order = sorted(
                    sorted(table.placed, key=seed_of.__getitem__), key=table.placed.__getitem__
                )
        elif not awaited and len(entrants) <= slot.through:
            order = entrants
        depth = 1 + max((states[source.slot].depth for source in feeders), default=0)
        states[slot.key] = SlotState(slot, depth, entrants, awaited, order, table)
    return list(states.values())


def match_numbers(slots: Sequence[Slot], entrants: int) -> dict[str, int]:
    """Return each match's number by its slot's key, in the order of play. No result changes it."""
    depths = {state.slot.key: state.depth for state in progress(slots, range(entrants), {})}
    keys = sorted((slot.key for slot in without_byes(slots, entrants)), key=depths.__getitem__)
    return {key: number for number, key in enumerate(keys, start=1)}


def still_in(states: Sequence[SlotState]) -> set[int]:
    """Return those who have a match to play or to finish."""
    undecided = [state for state in states if state.order is None]
    gone = {one for state in undecided if state.table for one in state.table.absent}
    return {one for state in undecided for one in state.entrants} - gone


def outdated_slots(
    slots: Sequence[Slot], seeds: Sequence[int], tables: Mapping[str, Sitting]
) -> list[str]:
    """Return the slots whose tables no longer follow from the seeds and results, at any depth."""
    sound: dict[str, Sitting] = {}
    while fitting := {
        state.slot.key: table
        for state in progress(slots, seeds, sound)
        if state.needs_a_table
        and (table := tables.get(state.slot.key))
        and set(table.entrants) == set(state.entrants)
    }:
        sound |= fitting
    return [key for key in tables if key not in sound]


def is_over(states: Sequence[SlotState]) -> bool:
    return all(state.order is not None for state in states)


def exits(states: Sequence[SlotState]) -> dict[int, tuple[float, int]]:
    """Return how far each entrant got in a bracket that is over.

    Less is better, and equals are level.
    """
    found = {}
    for state in states:
        for entrant in state.entrants:
            order = state.order or []
            # Counted from the last to go through, since tables differ in how many do.
            rank = order.index(entrant) if entrant in order else len(state.slot.sources) - 1
            found[entrant] = (-state.slot.height, rank - state.slot.through)
    return found
