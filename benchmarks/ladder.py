"""The strengths of the ladder's characters on one scale, from a round robin in the arena."""

import argparse
import math
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, pairwise

import numpy as np

from games import engine
from games.bots import BOTS, LADDER
from games.bots.arena import ArenaMatch, Contender
from games.bots.practice.cards import Array

SEED = 2034
DEAL = engine.read_rules({"game": "classic", "scoring": "wins", "target": 1}, 2)
BEGINNER = "random"  # any card that fits, as a small child plays
NAMES = [*LADDER, BEGINNER]
ELO = 400 / math.log(10)  # points for each unit of log odds
MEAN = 1000

# For each pair, the deals that the first won and the deals played.
Scores = Mapping[tuple[str, str], tuple[int, int]]


def play(one: str, other: str, deals: int, seed: int) -> tuple[int, int]:
    seats = [Contender(name, BOTS[name]) for name in (one, other)]
    for number in range(deals):
        ArenaMatch(DEAL, seats, seed, number).play()
    return seats[0].wins, deals


def fit(scores: Scores) -> tuple[Array, Array]:
    """Return the likeliest Elo of each of `NAMES` about their mean, and the covariances.

    This is the Bradley-Terry model, solved by Newton's method.
    """
    rows = np.array([[(name == a) - (name == b) for name in NAMES] for a, b in scores])
    won, played = np.array(list(scores.values())).T
    strengths = np.zeros(len(NAMES))
    for _ in range(20):
        chance = 1 / (1 + np.exp(-rows @ strengths))
        weights = played * chance * (1 - chance)
        covariance = np.linalg.pinv(rows.T * weights @ rows, rcond=1e-9)
        strengths += covariance @ rows.T @ (won - played * chance)
    return ELO * strengths, ELO**2 * covariance


def report(scores: Scores) -> None:
    elo, covariance = fit(scores)
    unit = dict(zip(NAMES, np.eye(len(NAMES)), strict=True))

    def figure(weights: Array, base: int = 0) -> str:
        margin = 1.96 * math.sqrt(weights @ covariance @ weights)
        return f"{base + weights @ elo:5.0f} ± {margin:2.0f}"

    def chance(one: str, other: str) -> float:
        return 1 / (1 + math.exp((unit[other] - unit[one]) @ elo / ELO))

    steps = {above: figure(unit[above] - unit[below]) for below, above in pairwise(LADDER)}
    print(f"{'':9}{'Elo':>10}{'Step':>12}  {BEGINNER} wins a deal, and two deals first")
    for name in NAMES:
        deal = chance(BEGINNER, name)
        match = deal**2 * (3 - 2 * deal)
        print(f"{name:9}{figure(unit[name], MEAN)}{steps.get(name, ''):>12}{deal:6.0%}{match:6.0%}")
    worst = max(abs(won / played - chance(*pair)) for pair, (won, played) in scores.items())
    print(f"The scale misses no pair's share of wins by more than {100 * worst:.1f} in 100.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="for each pair")
    parser.add_argument("--seed", type=int, default=SEED)
    given = parser.parse_args()
    with ProcessPoolExecutor(2) as pool:
        # Other deals for each pair, so that their errors are independent.
        jobs = {
            pair: pool.submit(play, *pair, given.deals, given.seed * 100 + number)
            for number, pair in enumerate(combinations(NAMES, 2))
        }
    scores = {pair: job.result() for pair, job in jobs.items()}
    for (one, other), (won, deals) in scores.items():
        print(f"{one} won {won} of {deals} against {other}")
    report(scores)


if __name__ == "__main__":
    main()
