"""Sharing children out among tables."""

from collections.abc import Mapping, Sequence, Set
from itertools import count
from math import ceil
from random import Random

TRIES = 20  # at each number of tables, before blocks make it one more


def even_tables(
    ids: Sequence[int], size: int, apart: Mapping[int, Set[int]], chance: Random
) -> list[list[int]]:
    """Return random tables of at most `size`, no two of which differ by more than one.

    Nobody sits with anybody whom `apart` lists for them. There are as few tables as that allows.
    """
    tries = (
        _shared_out(ids, tables, apart, chance)
        for tables in count(ceil(len(ids) / size))
        for _try in range(TRIES)
    )
    return next(found for found in tries if found is not None)


def _shared_out(
    ids: Sequence[int], number: int, apart: Mapping[int, Set[int]], chance: Random
) -> list[list[int]] | None:
    """Give each the emptiest table that can take them, or return None if that comes out uneven."""
    tables: list[list[int]] = [[] for _table in range(number)]
    for one in sorted(chance.sample(ids, len(ids)), key=lambda one: -len(apart[one])):
        if not (open_to := [table for table in tables if apart[one].isdisjoint(table)]):
            return None
        min(open_to, key=len).append(one)
    tables.sort(key=len, reverse=True)
    return None if tables and len(tables[0]) > len(tables[-1]) + 1 else tables
