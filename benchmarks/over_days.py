"""How many days an event over days takes, and how near the page's estimate is.

Events run through the site's own formats with no database. Each player looks in once a day, at an
hour of their own, and makes every move that waits. They play as the careful bot does.
"""

import heapq
from itertools import count
from random import Random
from statistics import mean, quantiles

from games import engine
from games.bots import BOTS
from games.engine.rulebook import GAMES
from tournaments.formats.length import expected_days
from tournaments.formats.programme import (
    FinalPlaces,
    NewRound,
    NewRounds,
    NewTables,
    Programme,
    Setup,
)
from tournaments.formats.side_by_side import SideBySide
from tournaments.formats.tables import Sitting

EVENTS = 100
ROBIN, KNOCKOUT = Setup("round_robin", 2), Setup("knockout", 2)
CASES = [  # the setup, the entrants, the game and its deals
    (ROBIN, 4, "classic", 1),
    (ROBIN, 8, "classic", 1),
    (ROBIN, 12, "classic", 1),
    (KNOCKOUT, 8, "classic", 1),
    (KNOCKOUT, 16, "classic", 1),
    (Setup("double", 2), 8, "classic", 1),
    (Setup("swiss", 2, rounds=3), 8, "classic", 1),
    (Setup("mixer", 2, rounds=3), 8, "classic", 1),
    (ROBIN, 8, "duel", 1),
    (ROBIN, 8, "eights", 1),
    (ROBIN, 8, "classic", 4),
    (Setup("mixer", 4, rounds=4), 8, "classic", 4),
]


class Cup:
    """One event, in which time is counted in days."""

    def __init__(self, setup: Setup, entrants: int, game: str, deals: int, seed: int) -> None:
        self.chance, self.options = Random(seed), {"game": game, "rounds": deals}
        self.hours = [self.chance.random() for _ in range(entrants)]
        everyone = list(range(entrants))
        self.programme = (SideBySide if setup.all_meet else Programme)(
            setup,
            dict(zip(everyone, everyone, strict=True)),
            set(everyone),
            seeds=[] if setup.has_rounds else everyone,
        )
        self.now, self.order = 0.0, count()
        self.endings: list[tuple[float, int, str | tuple[int, int], Sitting]] = []

    def days(self) -> float:
        programme = self.programme
        while not isinstance(step := programme.next_step(self.chance), FinalPlaces):
            if isinstance(step, NewRound):
                programme.planned, step = step.planned, NewRounds([step.draw])
            if isinstance(step, NewRounds):
                for draw in step.draws:
                    at = len(programme.rounds)
                    programme.rounds.append([self.open((at, n), t) for n, t in enumerate(draw)])
            elif isinstance(step, NewTables):
                for state, table in step.tables:
                    programme.bracket_tables[state.slot.key] = self.open(state.slot.key, table)
            else:
                self.end_a_table()
        return self.now

    def wait_for(self, player: int, now: float, last: int | None) -> float:
        """Return the days until a player moves, after `last` has."""
        return 0 if player == last else (self.hours[player] - now) % 1

    def end_a_table(self) -> None:
        self.now, _order, where, result = heapq.heappop(self.endings)
        if isinstance(where, str):
            self.programme.bracket_tables[where] = result
        else:
            tables = list(self.programme.rounds[where[0]])
            tables[where[1]] = result
            self.programme.rounds[where[0]] = tables

    def open(self, where: str | tuple[int, int], table: list[int]) -> Sitting:
        """Play a match, note when it ends, and return its table as it is until then."""
        rules = engine.read_rules(self.options, len(table))
        shuffler, game = engine.Shuffler(str(self.chance.random())), GAMES[rules.game]
        totals, number, now, last = [0] * len(table), 0, self.now, None
        while not engine.match_is_over(rules, totals, number):
            number += 1
            state = engine.deal(rules, shuffler.dealer(rules, number), shuffler.pack(rules, number))
            reshuffle = shuffler.refills(number)
            while state.turn is not None:
                view = engine.view_of(state, state.turn, totals)
                if not (game.lone_moves_may_play and len(view.legal) == 1):
                    now += self.wait_for(table[state.turn], now, last)
                    last = table[state.turn]
                state = engine.play_through(state, BOTS["tips"](view, self.chance), reshuffle)
            totals = [a + b for a, b in zip(totals, engine.round_scores(state), strict=True)]
        result = Sitting(tuple(table), tuple(engine.places(state, totals)))
        heapq.heappush(self.endings, (now, next(self.order), where, result))
        return Sitting(tuple(table))


class SlowestCup(Cup):
    """One in which everybody takes the whole day that the clock allows."""

    def wait_for(self, player: int, now: float, last: int | None) -> float:
        return player != last


def report(setup: Setup, entrants: int, game: str, deals: int) -> None:
    days = [Cup(setup, entrants, game, deals, seed).days() for seed in range(EVENTS)]
    slowest = mean(SlowestCup(setup, entrants, game, deals, seed).days() for seed in range(EVENTS))
    rules = engine.read_rules({"game": game, "rounds": deals}, setup.table_size)
    print(
        f"{setup.format:12}{entrants:8}{setup.table_size:6}  {game:8}{deals:5}{mean(days):7.0f}"
        f"{quantiles(days, n=20)[-1]:6.0f}{mean(one <= 30 for one in days):12.0%}"
        f"{expected_days(setup, rules, entrants):10.0f}{slowest:14.0f}",
        flush=True,
    )


if __name__ == "__main__":
    print(f"Days to the final places, over {EVENTS} events each")
    print(
        "format      entrants  size  game    deals   mean   p95  in 30 days  estimate  a day a move"
    )
    for case in CASES:
        report(*case)
