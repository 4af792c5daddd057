"""What each tip on the strategy page is worth. `--write` stores the figures that the page shows.

A player follows the tip wherever it applies and otherwise picks at random, against players who
always pick at random. All meet the same deals.
"""

import argparse
import json
from collections.abc import Callable

import numpy as np

from games.bots.players import liking
from games.bots.practice import Options
from games.bots.practice.cards import HEIGHTS, IN_SUIT, Array
from games.bots.practice.tricks import TrickTables
from games.coach.strategy import MEASURED
from games.engine import read_rules

BATCH = 2000
Tip = Callable[["Facts"], Array]


class Facts:
    """What a player can see, for each legal card."""

    def __init__(self, tables: TrickTables, options: Options) -> None:
        self.tables, self.options, self.card = tables, options, options.moves // 4
        at, each = options.tables[options.owner], np.arange(len(self.card))
        seat, suit = tables.turn[at], options.moves % 4
        hand = tables.hands[at, seat]
        unseen = tables.pack - tables.gone[at] - hand
        self.leads, self.height = tables.played[at] == 0, HEIGHTS[self.card]
        self.takes = tables.beats[tables.best[at], self.card] > 0
        self.length, self.unseen = (hand @ IN_SUIT)[each, suit], (unseen @ IN_SUIT)[each, suit]
        counts = tables.counts[at, :-1].copy()
        counts[each, seat] = 999
        room = tables.clues.capacity[at, counts.argmin(axis=1)]
        self.rival_lacks = (room * IN_SUIT.T[suit]).max(axis=1) < counts.min(axis=1) / 2


def champion(see: Facts) -> Array:
    return 100 * liking(see.tables, see.options, "expert")


TIPS: dict[str, Tip] = {
    "keep_suits": lambda see: see.length > 1,
    "lead_longest": lambda see: see.leads * see.length,
    "spend_high": lambda see: see.takes * (1 + see.height),
    "lead_their_gap": lambda see: see.leads & see.rival_lacks,
    "count_suits": lambda see: see.leads * -see.unseen,
    "take_cheaply": lambda see: ~see.leads * (20 * see.takes - see.height),
}
TIPS["book"] = lambda see: (
    1000 * TIPS["spend_high"](see) + 10 * TIPS["lead_longest"](see) + TIPS["keep_suits"](see)
)
TIPS["found"] = lambda see: (
    100 * TIPS["lead_their_gap"](see) + TIPS["count_suits"](see) + TIPS["take_cheaply"](see)
)
TIPS["champion"] = champion


def rounds_won(tip: Tip, players: int, seed: int) -> int:
    rules, chance = (
        read_rules({"game": "classic", "scoring": "wins"}, players),
        np.random.default_rng(seed),
    )
    tables, own = TrickTables.dealt(rules, BATCH, chance), np.arange(BATCH) % players

    def choose(options: Options) -> Array:
        marks = chance.random(len(options.moves)) / 2
        if (mine := tables.turn[options.tables] == own[options.tables]).any():
            marks[mine[options.owner]] += tip(Facts(tables, options.only(mine)))
        return options.best(marks)

    tables.play_out(choose, chance)
    return int(tables.winners[np.arange(BATCH), own].sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=10, help=f"of {BATCH} rounds")
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    rounds, won = BATCH * given.batches, {}
    for name, tip in TIPS.items():
        wins = {n: sum(rounds_won(tip, n, seed) for seed in range(given.batches)) for n in (2, 4)}
        won[name] = {players: round(100 * count / rounds, 1) for players, count in wins.items()}
        print(f"{name:16} {won[name][2]:5}% of 2   {won[name][4]:5}% of 4")
    print(f"{rounds} rounds each, so within {98 / rounds**0.5:.1f} points at 95%")
    if given.write:
        MEASURED.write_text(json.dumps({"rounds": rounds, "won": won}, indent=1) + "\n")


if __name__ == "__main__":
    main()
