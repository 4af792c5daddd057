"""What a finished round's moves were worth."""

from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple

import numpy as np

from games import engine
from games.bots import stakes
from games.bots.learned import likings
from games.bots.network import best_level
from games.bots.playouts import played_out
from games.bots.practice.cards import Array
from games.coach.findings import Findings, Mistake, State

CHART_POINTS, CHART_DEALS = 32, 300
MOST_JUDGED = 48  # moves in a round; those that the coach likes least
GLANCE = 240  # deals, for every move that the coach would not have made
CLOSE_LOOK = 900  # and for those that then look costly
# A mistake must cost this many standard errors, on deals other than those that made it a suspect.
BEYOND_NOISE = 3
WORTH_TELLING = 0.04
MOST_OTHERS, OTHERS_DEALS = 5, 450  # moves that are weighed beside a mistake, and on how many deals


class Comparison(NamedTuple):
    """The difference between two moves: the better one's figures less those of the one played."""

    seat: int
    chances: Array  # for each seat
    errors: Array  # their standard errors
    helps_match: bool

    @property
    def cost(self) -> float:
        """The share of the round that the mover gave up."""
        return float(self.chances[self.seat])

    @property
    def error(self) -> float:
        """The standard error of `cost`."""
        return float(self.errors[self.seat])


def review(
    states: Sequence[State],
    totals: Sequence[int],
    by_people: Container[int],
    progress: Callable[[float], None],
) -> Findings:
    """Review a round: chart each seat's chance, and judge the moves that the coach doubts.

    `states` are the deal and each move's outcome. Only the moves whose indexes are in `by_people`
    can be mistakes. `progress` is called with the share of the work that is done.
    """
    chance, last = np.random.default_rng(0), states[-1]
    doubtful, charted = _doubtful(states, totals), _charted(states)
    steps = iter(np.linspace(0, 1, len(doubtful) + len(charted) + 1)[1:].tolist())
    play = variance = np.zeros(last.rules.players)
    mistakes, chances = [], []
    # Taken in the order of play, the quick positions would all come last and the bar would leap.
    for made in chance.permutation(sorted({*doubtful, *charted})).tolist():
        view = engine.view_of(states[made], states[made].turn, totals)
        if better := doubtful.get(made):
            seat, played = last.history[made][:2]
            found = compare(view, better, played, GLANCE, chance)
            # Not the close look: to look again only at high figures would bias their sum.
            play, variance = play - found.chances, variance + found.errors**2
            if made in by_people and found.cost > max(WORTH_TELLING, found.error):
                found = compare(view, better, played, CLOSE_LOOK, chance)
                if is_mistake(found):
                    one = Mistake(made, seat, played, better, found.cost, found.error)
                    mistakes += [one._replace(as_good=as_good(view, one))]
            progress(next(steps))
        if made in charted:
            tables = played_out(view._replace(hands=states[made].hands), [], CHART_DEALS, chance)
            chances += [(made, stakes.round_shares(tables).mean(axis=0).round(3).tolist())]
            progress(next(steps))
    end = [(seat in last.winners) / len(last.winners) for seat in range(last.rules.players)]
    chances = [*sorted(chances), (len(states) - 1, end)]
    return Findings(chances, play.tolist(), variance.tolist(), sorted(mistakes))


def compare(
    view: engine.View[Any],
    better: engine.Move,
    played: engine.Move,
    deals: int,
    chance: np.random.Generator,
) -> Comparison:
    """Compare two moves by playing each out on the same guesses at the hidden cards.

    The guesses come from the player's view alone, so that nobody is blamed for a card they could
    not see.
    """
    tables = played_out(view, [better, played], deals, chance)
    chances, gains = (
        np.subtract(*worth(tables).reshape(2, deals, -1))
        for worth in (stakes.round_shares, stakes.gains)
    )
    seat, errors = view.seat or 0, chances.std(axis=0, ddof=1) / deals**0.5
    return Comparison(seat, chances.mean(axis=0), errors, gains[:, seat].sum() > 0)


def is_mistake(found: Comparison) -> bool:
    """Return whether the played move cost clearly enough to count as a mistake.

    To give up some of a round for the sake of the match is none.
    """
    return found.helps_match and found.cost > max(WORTH_TELLING, BEYOND_NOISE * found.error)


def as_good(view: engine.View[Any], mistake: Mistake) -> tuple[engine.Move, ...]:
    """Return the other moves that fall short of the better one by too little to tell of.

    Each must also win back most of what the mistake cost. Only the coach's favourites are weighed.
    """
    liked = [view.legal[index] for index in np.argsort(-likings(view, best_level(view.rules)))]
    others = [move for move in liked if move not in (mistake.played, mistake.better)][:MOST_OTHERS]
    if not others:
        return ()
    chance = np.random.default_rng(mistake.made)
    tables = played_out(view, [mistake.better, *others], OTHERS_DEALS, chance)
    best, *shares = stakes.round_shares(tables)[:, mistake.seat].reshape(-1, OTHERS_DEALS).mean(1)
    least = best - min(WORTH_TELLING, mistake.cost / 2)
    return tuple(move for move, share in zip(others, shares, strict=True) if share > least)


def _doubtful(states: Sequence[State], totals: Sequence[int]) -> dict[int, engine.Move]:
    """Return the coach's move, by index, where another was made, up to `MOST_JUDGED` of them."""
    gaps = []
    for made, (state, entry) in enumerate(zip(states, states[-1].history, strict=False)):
        view = engine.view_of(state, state.turn, totals)
        if len(view.legal) > 1:
            liked = likings(view, best_level(view.rules))
            if gap := liked.max() - liked[view.legal.index(entry[1])]:
                gaps += [(gap, made, view.legal[liked.argmax()])]
    return {made: better for _gap, made, better in sorted(gaps)[-MOST_JUDGED:]}


def _charted(states: Sequence[State]) -> set[int]:
    """Return the indexes of the states to chart: evenly spaced, and none in mid-turn."""
    turns = [
        made
        for made, state in enumerate(states)
        if state.turn is not None and not state.has_drawn(state.turn)
    ]
    return {turns[round(place)] for place in np.linspace(0, len(turns) - 1, CHART_POINTS)}
