"""How well ratings predict, and how far luck moves them. `--fit` finds `rating_noise`."""

import math
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random
from statistics import mean
from typing import NamedTuple

import django
from openskill.models import PlackettLuce

from benchmarks.simulated import play_match
from games import engine
from games.engine.rulebook import GAMES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "goboom_site.settings")
os.environ.setdefault("SECRET_KEY", "unused")  # so that the data folder is left alone
django.setup()

from games.models.rating import PROVISIONAL_MATCHES, Skill  # noqa: E402 (needs the apps loaded)
from games.ratings import skill  # noqa: E402

LEAGUES, PLAYERS, MATCHES_EACH = 12, 60, 80
SIZES = [2, 2, 3, 4, 4, 6]
LENGTHS: list[dict[str, object]] = [{"scoring": "wins", "target": 1}, {}, {"rounds": 3}]
STEPS = [(20, 0), (-20, 0), (0, 20), (0, -20)]
FEWEST_IN_A_BAND = 400
EQUALS, EQUAL_MATCHES, EQUAL_LEAGUES = 24, 50, 20


class Played(NamedTuple):
    rules: engine.Rules
    players: list[int]
    places: list[int]


def league(game: str, chance: Random) -> list[Played]:
    """Players from the worst to the best, meeting at random at tables of every kind."""
    skills = [chance.uniform(-1, 1) for _ in range(PLAYERS)]
    sizes = [size for size in SIZES if size in GAMES[game].players]
    played = []
    for _ in range(round(PLAYERS * MATCHES_EACH / mean(sizes))):
        rules = engine.read_rules({"game": game, **chance.choice(LENGTHS)}, chance.choice(sizes))
        players = chance.sample(range(PLAYERS), rules.players)
        played += [Played(rules, players, play_match(rules, [skills[p] for p in players], chance))]
    return played


def forecasts(leagues: Sequence[list[Played]], noise: skill.Noise) -> Iterator[tuple[float, bool]]:
    """The chance given to each player at tables with nobody provisional, and whether they won."""
    for played in leagues:
        ratings, matches = defaultdict[int, Skill](Skill), Counter[int]()
        for rules, players, places in played:
            before = [ratings[player] for player in players]
            if min(matches[player] for player in players) >= PROVISIONAL_MATCHES:
                won = [place == 1 for place in places]
                yield from zip(skill.win_chances(rules, before, noise), won, strict=True)
            ratings.update(
                zip(players, skill.after_match(rules, before, places, noise), strict=True)
            )
            matches.update(players)


def fit(game: str) -> None:
    leagues = [league(game, Random(f"fit {number}")) for number in range(LEAGUES // 2)]

    @cache
    def surprise(noise: tuple[int, int]) -> float:
        return mean(-math.log(chance) for chance, won in forecasts(leagues, noise) if won)

    best = (200, 200)
    while True:  # downhill, a step at a time
        around = [(best[0] + two, best[1] + more) for two, more in STEPS]
        if (better := min([best, *around], key=surprise)) == best:
            return print(f"{game}: {best}")
        best = better


def calibration(game: str) -> None:
    leagues = [league(game, Random(f"check {number}")) for number in range(LEAGUES)]
    bands = defaultdict(list)
    for chance, won in forecasts(leagues, GAMES[game].rating_noise):
        bands[int(chance * 10)].append((chance, won))
    print(f"{game}: predicted, won, forecasts")
    gaps = []
    for _, band in sorted(bands.items()):
        predicted, happened = (100 * mean(column) for column in zip(*band, strict=True))
        gaps += [abs(predicted - happened)] if len(band) >= FEWEST_IN_A_BAND else []
        print(f"  {predicted:5.1f} {happened:5.1f} {len(band):6}")
    print(f"  worst gap in a band of {FEWEST_IN_A_BAND} or more: {max(gaps):.1f} points")


def drift(size: int, length: Mapping[str, object]) -> None:
    rules, stock = engine.read_rules({"game": "classic", **length}, size), PlackettLuce()
    pair = engine.read_rules({"game": "classic", **length}, 2)
    spreads, odds, stock_odds = [], [], []
    for number in range(EQUAL_LEAGUES):
        chance, order = Random(f"equal {number}"), list(range(EQUALS))
        ours = {player: Skill() for player in order}
        theirs = {player: [stock.rating()] for player in order}
        for _ in range(EQUAL_MATCHES):
            chance.shuffle(order)
            for table in (order[first : first + size] for first in range(0, EQUALS, size)):
                places = play_match(rules, [0] * size, chance)
                rated = skill.after_match(rules, [ours[player] for player in table], places)
                ours.update(zip(table, rated, strict=True))
                unfitted = stock.rate([theirs[player] for player in table], ranks=list(places))
                theirs.update(zip(table, unfitted, strict=True))
        top, bottom = max(ours.values()), min(ours.values())
        spreads.append(top.mu - bottom.mu)
        odds.append(skill.win_chances(pair, [top, bottom])[0])
        ends = [end(theirs.values(), key=lambda team: team[0].mu) for end in (max, min)]
        stock_odds.append(stock.predict_win(ends)[0])
    print(
        f"  {'quick games' if rules.is_quick else 'matches to 100'} for {size}: "
        f"{mean(spreads):.0f} points apart, and the top is given {mean(odds):.0%} "
        f"against the bottom ({mean(stock_odds):.0%} with openskill's defaults)"
    )


if __name__ == "__main__":
    for name in GAMES:
        (fit if "--fit" in sys.argv else calibration)(name)
    if "--fit" not in sys.argv:
        print(f"{EQUALS} equal players after {EQUAL_MATCHES} matches each:")
        for seats in (2, 4):
            for options in LENGTHS[:2]:
                drift(seats, options)
