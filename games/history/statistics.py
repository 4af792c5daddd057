"""Adding up one player's results."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery, Sum

from accounts.models import Player
from games.engine import Card
from games.engine.rulebook import GAMES
from games.history.filters import OUTCOMES, Outcome
from games.models import Result
from games.models.aggregates import SpaceSeparated

SMALL_SAMPLE = 20  # matches
SURE = 1.96  # standard errors: luck alone goes further one time in twenty

SUMMED = ("rounds", "rounds_won", "draws", "gained", "given")


@dataclass
class Tally:
    """Some of one player's results, added up."""

    matches: int = 0
    won: int = 0
    lost: int = 0
    resigned: int = 0
    abandoned: int = 0
    rounds: int = 0
    rounds_won: int = 0
    draws: int = 0
    gained: int = 0
    given: int = 0
    best_boom: int = 0
    online_rounds: int = 0  # the only ones whose draws are known
    scored_rounds: int = 0  # of games that count card points
    # What equal players would get: one win in four at a table of four.
    expected_wins: float = 0
    expected_rounds: float = 0
    variance: float = 0  # of the rounds won, among equal players

    @classmethod
    def of_all(cls, parts: Iterable["Tally"]) -> "Tally":
        """Add tallies together."""
        whole = cls()
        for part in parts:
            best = max(whole.best_boom, part.best_boom)
            sums = {name: value + vars(part)[name] for name, value in vars(whole).items()}
            whole = cls(**sums | {"best_boom": best})
        return whole

    def at_table(self, game: str, size: int) -> "Tally":
        """Return these counts with the figures that follow from the game and the size of table."""
        share = 1 / size
        return replace(
            self,
            scored_rounds=self.rounds if GAMES[game].counts_points else 0,
            expected_wins=self.placed * share,
            expected_rounds=self.rounds * share,
            variance=self.rounds * share * (1 - share),
        )

    @property
    def placed(self) -> int:
        """The number of matches in which the player got a place."""
        return self.won + self.lost

    @property
    def is_small(self) -> bool:
        """Whether there are too few matches to judge by."""
        return self.placed < SMALL_SAMPLE

    @property
    def rates(self) -> dict[str, float | None]:
        """The shares of rounds won and expected, in per cent, and points and draws a round.

        Each is None where there is nothing to divide by.
        """
        ratios = {
            "rounds": (100 * self.rounds_won, self.rounds),
            "expected_rounds": (100 * self.expected_rounds, self.rounds),
            "gained": (self.gained, self.scored_rounds),
            "given": (self.given, self.scored_rounds),
            "draws": (self.draws, self.online_rounds),
        }
        return {name: part / whole if whole else None for name, (part, whole) in ratios.items()}


@dataclass
class Statistics:
    """A player's tally for each game and size, and how often each card was caught."""

    by_table: dict[tuple[str, int], Tally] = field(default_factory=dict)  # by game and size
    caught: Counter[Card] = field(default_factory=Counter)

    @property
    def total(self) -> Tally:
        return Tally.of_all(self.by_table.values())

    def include(self, game: str, size: int, tally: Tally) -> None:
        """Add a tally's counts to its table, and keep the tables in the order they are shown."""
        both = Tally.of_all([self.by_table.get((game, size), Tally()), tally])
        tables = self.by_table | {(game, size): both.at_table(game, size)}
        order = sorted(tables, key=lambda key: (list(GAMES).index(key[0]), key[1]))
        self.by_table = {key: tables[key] for key in order}

    def of_game(self, game: str) -> Tally:
        """Return the tally of one game, over all sizes of table."""
        return Tally.of_all(tally for key, tally in self.by_table.items() if key[0] == game)


def statistics(results: QuerySet[Result]) -> Statistics:
    """Add up one player's results, in one pass."""
    rows = results.values("game", "size").annotate(
        matches=Count("*"),
        boom=Max("best_boom"),
        online_rounds=Sum("rounds", filter=Q(real_cards=False), default=0),
        cards=SpaceSeparated("caught"),
        **{outcome: Count("size", filter=test) for outcome, test in OUTCOMES.items()},
        **{f"all_{name}": Sum(name) for name in SUMMED},
    )
    found = Statistics()
    for row in map(dict[str, Any], rows):
        counts = {name: row[name] for name in ("matches", "online_rounds", *OUTCOMES)}
        counts |= {"best_boom": row["boom"], **{name: row[f"all_{name}"] for name in SUMMED}}
        found.include(row["game"], row["size"], Tally(**counts))
        found.caught.update(row["cards"].split())
    return found


def head_to_head(results: QuerySet[Result], opponent: Player) -> dict[Outcome, int]:
    """Count the matches in which the player came ahead of, level with and behind an opponent."""
    theirs = Result.objects.filter(match=OuterRef("match"), player=opponent).values("place")
    pairs = results.exclude(place=None).values_list("place", Subquery(theirs))
    signs = Counter((other > own) - (other < own) for own, other in pairs if other)
    return {Outcome.AHEAD: signs[1], Outcome.LEVEL: signs[0], Outcome.BEHIND: signs[-1]}


def trend(now: Tally, then: Tally) -> int | None:
    """Return whether a player does better now (1), worse (-1), or as luck could explain (0).

    Return None with too little to go by. It goes by rounds won beyond what the table sizes predict:
    there are more rounds than matches.
    """
    if min(now.rounds, then.rounds) < SMALL_SAMPLE:
        return None
    leads = [(one.rounds_won - one.expected_rounds) / one.rounds for one in (now, then)]
    noise = math.sqrt(sum(one.variance / one.rounds**2 for one in (now, then)))
    gap = (leads[0] - leads[1]) / noise
    return (gap > SURE) - (gap < -SURE)
