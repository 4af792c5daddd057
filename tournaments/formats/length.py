"""Roughly how many days an event takes if everybody looks in once a day.

It goes by a sample of deals that the careful bot plays under the event's own rules.
"""

import math
from functools import lru_cache
from random import Random
from statistics import mean
from typing import NamedTuple

from games import engine
from games.bots import BOTS
from games.engine.rulebook import GAMES
from tournaments.formats import knockout
from tournaments.formats.programme import Setup
from tournaments.formats.side_by_side import MOST_AT_ONCE

DEALS, MATCHES = 400, 400  # in a sample, since the rare long deal decides when a round ends
MOST_TURNS = 10_000  # in all, since a page waits for them
LONGEST_MATCH = 100  # deals
DAYS_A_VISIT = 0.5  # on average, until the next player's own time of day


class Deal(NamedTuple):
    """How long one deal took, and what it scored."""

    turns: int
    visits: int  # turns that came to somebody else, leaving out those that play themselves
    scores: list[int]


def sample_deals(rules: engine.Rules) -> list[Deal]:
    """Return the same deals each time."""
    shuffler, chance, deals = engine.Shuffler("a sample"), Random(0), list[Deal]()
    plays_forced = GAMES[rules.game].lone_moves_may_play
    while len(deals) < DEALS and sum(deal.turns for deal in deals) < MOST_TURNS:
        number, turns, visits, here = len(deals) + 1, 0, 0, None
        state = engine.deal(rules, number % rules.players, shuffler.pack(rules, number))
        reshuffle = shuffler.refills(number)
        while state.turn is not None:
            view, turns = engine.view_of(state, state.turn, [0] * rules.players), turns + 1
            if state.turn != here and not (plays_forced and len(view.legal) == 1):
                here, visits = state.turn, visits + 1
            state = engine.play_through(state, BOTS["tips"](view, chance), reshuffle)
        deals.append(Deal(turns, visits, list(engine.round_scores(state))))
    return deals


@lru_cache(64)
def _match_days(rules: engine.Rules) -> list[float]:
    """Return the lengths of matches that are put together from the sample, the shortest first."""
    deals, chance, lengths = sample_deals(rules), Random(0), []
    for _ in range(MATCHES):
        totals, played, visits = [0] * rules.players, 0, 0
        while played < LONGEST_MATCH and not engine.match_is_over(rules, totals, played):
            deal = chance.choice(deals)
            totals = [total + score for total, score in zip(totals, deal.scores, strict=True)]
            played, visits = played + 1, visits + deal.visits
        lengths.append(visits * DAYS_A_VISIT)
    return sorted(lengths)


def _slowest_of(tables: float, rules: engine.Rules) -> float:
    """Return the days that the slowest of so many tables takes on average."""
    days = _match_days(rules)
    chances: list[float] = [(n / len(days)) ** max(1, tables) for n in range(len(days) + 1)]
    return sum(length * (chances[n + 1] - chances[n]) for n, length in enumerate(days))


def expected_days(setup: Setup, rules: engine.Rules, entrants: int) -> float:
    """Return the days from the start to the final places."""
    days, seeds = 0.0, entrants
    if setup.all_meet:
        batches = math.ceil((entrants - 1) / MOST_AT_ONCE)
        days = batches * _slowest_of(entrants * (entrants - 1) / 2 / batches, rules)
    elif setup.has_rounds:
        days = setup.rounds * _slowest_of(entrants / setup.table_size, rules)
    if setup.has_rounds:
        seeds = min(entrants, setup.finalists)
    if setup.bracket_format:
        slots = setup.bracket(seeds)
        depth = max(state.depth for state in knockout.progress(slots, range(seeds), {}))
        # A match waits only for those that feed it, and the final for none beside it.
        days += mean([_slowest_of(1, rules), _slowest_of(seeds / setup.table_size, rules)]) * depth
    return days
