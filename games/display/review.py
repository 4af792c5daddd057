"""What the coach found: on a page of its own, and in the replay. Chances are in per cent."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.circles import Circle
from games import engine
from games.coach.findings import Findings, Mistake
from games.display.charts import Chart, Series, line_chart
from games.display.recommendation import Recommendation, recommend
from games.display.turns import move_told
from games.engine.cards import card_of
from games.history.replay import Position, states_of
from games.models import Match, Round, RoundReview, Seat, naming

COSTLIEST = 3  # mistakes shown for each player
HOPELESS = 0.02


class ShownMistake(NamedTuple):
    """A mistake, ready to show."""

    at: Position
    seat: Seat
    card: engine.Card | None
    played: str
    better: Recommendation
    cost: int
    margin: int  # at 95%
    was_lost: bool  # whatever the move, as the cards really lay


class SeatSummary(NamedTuple):
    """One seat's share of the rounds, as an even share plus play plus luck."""

    seat: Seat
    name: str
    won: int
    play: int
    luck: int
    margin: int  # of those two, at 95%
    mistakes: int
    flags: list[ShownMistake]


class RoundChances(NamedTuple):
    """How each seat's chance moved through one round, as a chart and as rows of figures."""

    number: int
    chart: Chart
    rows: list[tuple[Position, list[int]]]


def review_page(match: Match, circle: Circle) -> dict[str, Any]:
    """Return the context of a finished review's page."""
    names, me = naming.seat_names(match, circle), match.seat_of(circle.player_id)
    reviewed = RoundReview.objects.filter(round__match=match).select_related("round")
    reviewed = reviewed.prefetch_related("round__moves").order_by("round__number")
    rounds = [(one.round, one.findings) for one in reviewed]
    even = round(100 / match.size)
    shares = [_seat_summary(match, names, seat, rounds, even) for seat in match.seated]
    luck, play = (sum(abs(getattr(one, part)) for one in shares) for part in ("luck", "play"))
    play_told = any(abs(one.play) > one.margin for one in shares)
    return {
        "names": names,
        "even": even,
        "shares": shares,
        "judged": sorted((s for s in shares if s.seat.holder_id), key=lambda s: s.seat != me),
        "best": (best := max(shares, key=lambda one: one.play)),
        "luckiest": max(shares, key=lambda one: one.luck) if best.luck < -best.margin else None,
        "margin": max(one.margin for one in shares),
        "luck": round(100 * luck / (luck + play), -1) if play_told else None,
        "races": [_round_chances(names, played, found, me) for played, found in rounds],
    }


def in_replay(
    match: Match,
    names: Sequence[str],
    played: Round,
    at: Position,
    states: Sequence[engine.State[Any]],
) -> dict[str, Any]:
    """Return what a review adds to a replay's context, or nothing if the round has none."""
    if (reviewed := getattr(played, "review", None)) is None:
        return {}
    found, last = reviewed.findings, len(states) - 1
    flags = [_shown_mistake(match, names, played, one, states) for one in found.mistakes]
    return {
        "race": _round_chances(names, played, found, None).chart,
        "now": round(100 * at.move / last, 1),
        "chances": _percents(_chances_after(found, at.move)),
        "marks": [(round(100 * flag.at.move / last, 1), flag.seat.number) for flag in flags],
        "flag": next((flag for flag in flags if flag.at.move == at.move), None),
    }


def _seat_summary(
    match: Match, names: Sequence[str], seat: Seat, rounds: list[tuple[Round, Findings]], even: int
) -> SeatSummary:
    won = round(100 * sum(found.chances[-1][1][seat.number] for _, found in rounds) / len(rounds))
    play = round(100 * sum(found.play[seat.number] for _, found in rounds) / len(rounds))
    margin = ceil(
        196 * sum(found.variance[seat.number] for _, found in rounds) ** 0.5 / len(rounds)
    )
    own = [
        (mistake, played)
        for played, found in rounds
        for mistake in found.mistakes
        if mistake.seat == seat.number
    ]
    own.sort(key=lambda pair: -pair[0].cost)
    costliest = own[:COSTLIEST]
    states = {played: states_of(match, played) for played in {played for _, played in costliest}}
    flags = [_shown_mistake(match, names, played, one, states[played]) for one, played in costliest]
    luck = won - even - play
    return SeatSummary(seat, names[seat.number], won, play, luck, margin, len(own), flags)


def _shown_mistake(
    match: Match,
    names: Sequence[str],
    played: Round,
    mistake: Mistake,
    states: Sequence[engine.State[Any]],
) -> ShownMistake:
    view = engine.view_of(states[mistake.made], mistake.seat, [0] * match.size)
    return ShownMistake(
        at=Position(played.number, mistake.made, mistake.seat),
        seat=match.seated[mistake.seat],
        card=card_of(mistake.played),
        played=move_told(names[mistake.seat], mistake.played),
        better=recommend(view, mistake.better, names),
        cost=round(100 * mistake.cost),
        margin=max(1, round(196 * mistake.error)),
        was_lost=_chances_after(played.review.findings, mistake.made)[mistake.seat] < HOPELESS,
    )


def _round_chances(
    names: Sequence[str], played: Round, found: Findings, me: Seat | None
) -> RoundChances:
    series = [
        Series(name, n, [(made, 100 * chances[n]) for made, chances in found.chances])
        for n, name in enumerate(names)
    ]
    labels = {0.0: _("Deal"), found.chances[-1][0]: _("End")}
    rows = [
        (Position(played.number, made, me.number if me else 0), _percents(chances))
        for made, chances in found.chances
    ]
    return RoundChances(played.number, line_chart(series, labels, 0, 100), rows)


def _chances_after(found: Findings, moves: int) -> list[float]:
    return [chances for made, chances in found.chances if made <= moves][-1]


def _percents(chances: Sequence[float]) -> list[int]:
    return [round(100 * chance) for chance in chances]
