"""Schedules without a repeat that come from symmetry, where swapping would search in vain.

Players are numbered from 0, and every table is full.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from tournaments.formats.tables import Draw

Sums = list[list[int]]  # an operation's table

TRIES_A_START = 400


def from_lines(tables: int, size: int) -> list[Draw]:
    """Return rounds made from the lines of a grid, or none if the numbers do not allow it.

    Players stand in a grid, and each round's tables are its lines of one slope. Two lines cross
    once at most if the slopes are reckoned in finite fields of `size` or more.
    """
    if min(_prime_powers(tables), default=0) < size:
        return []
    add, times = _fields(tables)
    columns = _diagonal(tables, size)
    draws = [
        [
            [column * tables + add[start][times[slope][x]] for column, x in enumerate(columns)]
            for start in range(tables)
        ]
        for slope in range(tables)
    ]
    if tables % size == 0:  # those in one column have yet to meet
        plain = [[list(range(first, first + size)) for first in range(0, tables, size)]]
        for inner in from_lines(tables // size, size) or plain:
            draws += [[[c * tables + p for p in table] for c in range(size) for table in inner]]
    return draws


def from_turning(tables: int, size: int, rounds: int, tries: int, chance: Random) -> list[Draw]:
    """Return rounds that are all one round turned, or none if `tries` do not find it.

    Players stand on rings that turn a step each round, so only one round has to be found. Nobody
    meets twice if, in that round, no two pairs are the same turn apart.
    """
    players = tables * size
    wheels = [
        _Wheel(add, players, size, still)
        for length in range(rounds, rounds + 4)
        for add in _groups(length)
        for still in range(players % length, min(tables, players - length) + 1, length)
    ]
    wheels = sorted((wheel for wheel in wheels if wheel.room >= 1), key=lambda w: -w.room)[:3]
    for start in range(tries // TRIES_A_START if wheels else 0):
        if draws := wheels[start % len(wheels)].find(chance):
            return draws
    return []


class _Wheel:
    def __init__(self, add: Sums, players: int, size: int, still: int) -> None:
        """Stand the players on rings, but for the last `still` of them."""
        length, self.size, self.tries = len(add), size, 0
        self.turned = [
            [p - p % length + add[step][p % length] for p in range(players - still)]
            + list(range(players - still, players))
            for step in range(length)
        ]
        # Each pair's kind, as one bit. Bit 0 marks those that a turn would bring together again.
        self.kind = [[0] * players for _ in range(players)]
        kinds = 0
        for one, other in product(range(players), repeat=2):
            if not self.kind[one][other]:
                pairs = {frozenset((turn[one], turn[other])) for turn in self.turned}
                sound = one != other and len(pairs) == length
                kinds += sound
                for turn in self.turned:
                    bit = 1 << kinds if sound else 1
                    self.kind[turn[one]][turn[other]] = self.kind[turn[other]][turn[one]] = bit
        self.still = list(range(players - still, players))
        # Kinds to be had, for each that is needed. A still player uses only its own.
        own, rings = still * (size - 1), (players - still) // length
        needed = players * (size - 1) // 2 - own
        self.room = (kinds - still * rings) / needed if not still or rings >= size - 1 else 0

    def find(self, chance: Random) -> list[Draw]:
        moving = len(self.kind) - len(self.still)
        self.tries = TRIES_A_START
        draw = self._seat(self.still + chance.sample(range(moving), moving), 1)
        return [[[turn[p] for p in table] for table in draw] for turn in self.turned if draw]

    def _seat(self, standing: list[int], used: int) -> Draw | None:
        if not standing:
            return []
        first, *others = standing
        for table, kinds in self._tables([first], [(other, 0) for other in others], used):
            rest = self._seat([other for other in others if other not in table], kinds)
            if rest is not None:
                return [table, *rest]
        return None

    def _tables(
        self, table: list[int], others: list[tuple[int, int]], used: int
    ) -> Iterator[tuple[list[int], int]]:
        """Yield every way to fill the table.

        Each of `others` comes with the kinds that it would use.
        """
        self.tries -= 1
        row = self.kind[table[-1]]
        fitting = [
            (other, kinds | row[other])
            for other, kinds in others
            if not (kinds & (used | row[other]) or row[other] & used)
        ]
        for number in range(len(fitting) - (self.size - len(table) - 1)):
            if self.tries < 0:
                return
            other, kinds = fitting[number]
            if len(table) + 1 == self.size:
                yield [*table, other], used | kinds
            else:
                yield from self._tables([*table, other], fitting[number + 1 :], used | kinds)


def _groups(order: int) -> list[Sums]:
    cyclic = [[(a + b) % order for b in range(order)] for a in range(order)]
    squarefree = all(power == _prime_of(power) for power in _prime_powers(order))
    return [cyclic] if squarefree else [cyclic, _fields(order)[0]]


def _prime_of(number: int) -> int:
    return next(factor for factor in range(2, number + 1) if number % factor == 0)


def _prime_powers(number: int) -> list[int]:
    powers = []
    while number > 1:
        powers.append(math.gcd(number, _prime_of(number) ** number.bit_length()))
        number //= powers[-1]
    return powers


def _fields(order: int) -> tuple[Sums, Sums]:
    """Return the sums and products of one field for each prime power of `order`, side by side."""
    fields = [_field(power) for power in _prime_powers(order)]
    items = list(product(*(range(power) for power in _prime_powers(order))))
    number = {item: index for index, item in enumerate(items)}

    def table(which: int) -> Sums:
        def of(a: Sequence[int], b: Sequence[int]) -> int:
            return number[tuple(f[which][x][y] for f, x, y in zip(fields, a, b, strict=True))]

        return [[of(a, b) for b in items] for a in items]

    return table(0), table(1)


def _diagonal(order: int, count: int) -> list[int]:
    """Return the elements (0, 0, ...), (1, 1, ...) and so on of `_fields`.

    No two agree in any field.
    """
    items = list(product(*(range(power) for power in _prime_powers(order))))
    return [items.index((n,) * len(items[0])) for n in range(count)]


def _field(order: int) -> tuple[Sums, Sums]:
    """Return the sums and products of a finite field.

    Its elements are polynomials, written as the digits of a number.
    """
    prime = _prime_of(order)
    places = [prime**n for n in range(order.bit_length()) if prime**n < order]
    add = [
        [sum((a // p + b // p) % prime * p for p in places) for b in range(order)]
        for a in range(order)
    ]
    # Try each value for x to the top power, until the powers of x are all the elements but 0.
    for top in range(1, order):
        powers = [1]
        for _ in range(order - 2):
            carry, shifted = divmod(powers[-1] * prime, order)
            for _ in range(carry):
                shifted = add[shifted][top]
            powers.append(shifted)
        if len(set(powers) - {0}) == order - 1 and top % prime:
            break
    log = {power: exponent for exponent, power in enumerate(powers)}
    times = [
        [a and b and powers[(log[a] + log[b]) % (order - 1)] for b in range(order)]
        for a in range(order)
    ]
    return add, times
