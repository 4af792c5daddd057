"""What a round is worth, when a match ends, and who is placed where."""

from collections.abc import Sequence
from typing import Any

from games.engine.cards import Card
from games.engine.rulebook import GAMES
from games.engine.rules import Rules
from games.engine.state import State


def card_points(rules: Rules, card: Card) -> int:
    """Return what a caught card counts on the score sheet."""
    game = GAMES[rules.game]
    return game.points[card] if game.counts_points else 0


def points_left(state: State[Any]) -> tuple[int, ...]:
    """Return the card points in each hand."""
    points = GAMES[state.rules.game].points
    return tuple(sum(points[card] for card in hand) for hand in state.hands)


def gainers(rules: Rules, winners: Sequence[int], seat: int) -> tuple[int, ...]:
    """Return the seats whose totals take the card points left in this seat's hand."""
    if rules.scoring == "penalty":
        return (seat,)
    return tuple(winners) if rules.scoring == "points" and seat not in winners else ()


def round_scores(state: State[Any]) -> tuple[int, ...]:
    """Return what each seat adds to its total for a finished round."""
    return scores_for(state.rules, state.winners, points_left(state))


def scores_for(rules: Rules, winners: Sequence[int], held: Sequence[int]) -> tuple[int, ...]:
    """Return what each seat scores, given the winners and the card points `held` in each hand."""
    seats = range(rules.players)
    if rules.scoring == "wins":
        return tuple(int(seat in winners) for seat in seats)
    scores = [0 for _ in seats]
    for seat, points in enumerate(held):
        for gainer in gainers(rules, winners, seat):
            scores[gainer] += points
    return tuple(scores)


def long_enough(rules: Rules, totals: Sequence[int], rounds_played: int) -> bool:
    """Return whether the target or the number of rounds has been reached."""
    if rules.target is not None:
        return max(totals) >= rules.target
    return rules.rounds is not None and rounds_played >= rules.rounds


def match_is_over(rules: Rules, totals: Sequence[int], rounds_played: int) -> bool:
    """Return whether the match has gone on long enough, and one seat alone has the best total."""
    best = min(totals) if rules.scoring == "penalty" else max(totals)
    return long_enough(rules, totals, rounds_played) and totals.count(best) == 1


def places(last_round: State[Any], totals: Sequence[int], left: Sequence[int] = ()) -> list[int]:
    """Return each seat's place: by total, then by fewer points left in the last round.

    `left` lists the seats that left, in order. They are placed last, the first to leave lowest.
    """
    return places_for(last_round.rules, totals, points_left(last_round), left)


def places_for(
    rules: Rules, totals: Sequence[int], held: Sequence[int], left: Sequence[int] = ()
) -> list[int]:
    """Return what `places` does, from the card points `held` in each hand instead of a state."""
    sign = 1 if rules.scoring == "penalty" else -1
    disgrace = {seat: len(left) - order for order, seat in enumerate(left)}
    standings = [
        (disgrace.get(seat, 0), sign * total, points)
        for seat, (total, points) in enumerate(zip(totals, held, strict=True))
    ]
    return [1 + sum(other < own for other in standings) for own in standings]
