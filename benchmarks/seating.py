"""How long schedules and pairings take, and how many repeat meetings they leave."""

import time
from fractions import Fraction
from random import Random

from tournaments.formats import swiss
from tournaments.formats.mixer import schedule
from tournaments.formats.tables import Draw, PastSeating

SHAPES = """
    16x4x5 20x4x5 24x4x6 28x4x7 32x4x7 40x4x8 23x4x5 22x4x6 30x4x7 15x3x7 21x3x9 25x5x6 30x5x6
    33x5x6 512x4x10 12x4x4 18x3x8 21x3x10 28x4x9
"""
SEEDS = 10
SWISS_PLAYERS, SWISS_ROUNDS = 512, 9


def mixer(shape: str) -> None:
    players, size, rounds = map(int, shape.split("x"))
    took, repeats, uneven = [], [], []
    for seed in range(SEEDS):
        start = time.perf_counter()
        past = PastSeating(schedule(players, size, rounds, seed))
        took.append(time.perf_counter() - start)
        repeats.append(past.repeats)
        small = [past.small[player] for player in range(players)]
        uneven.append(max(small) - min(small))
    print(f"{shape:10}{min(repeats):4} to {max(repeats):<4}{max(uneven):14}{max(took):12.2f}")


def swiss_rounds(size: int) -> None:
    chance, draws, slowest = Random(1), list[Draw](), 0.0
    scores = dict.fromkeys(range(SWISS_PLAYERS), Fraction())
    for left in range(SWISS_ROUNDS, 0, -1):
        start = time.perf_counter()
        draws.append(swiss.next_round(scores, size, PastSeating(draws), left, chance))
        slowest = max(slowest, time.perf_counter() - start)
        for table in draws[-1]:
            for beaten, player in enumerate(chance.sample(table, len(table))):
                scores[player] += Fraction(beaten, len(table) - 1)
    repeats = PastSeating(draws).repeats
    print(f"Swiss at tables of {size}: slowest round {slowest:.2f} s, {repeats} repeats")


if __name__ == "__main__":
    print(f"{'':10}{'repeats':12}{'small tables':>14}{'slowest, s':>12}")
    for one in SHAPES.split():
        mixer(one)
    for table_size in (2, 4):
        swiss_rounds(table_size)
