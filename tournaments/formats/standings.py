"""Scores and tie-breaks. For pairs, this is the method that FIDE adopted in 2023."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Literal, NamedTuple

from tournaments.formats.tables import Round, Sitting

HALF = Fraction(1, 2)
TIE_BREAKS = ("buchholz", "sonneborn_berger", "head_to_head", "card_points")

How = Literal["played", "bye", "forfeit_won", "forfeit_lost", "absent"]


class RoundResult(NamedTuple):
    """How one round went for one entrant."""

    round: int  # 0 for a round robin's game that was never seated
    how: How
    score: Fraction  # the share of opponents beaten
    against: Mapping[int, Fraction] = {}  # 1, a half or 0, for each opponent
    points: int = 0


class RoundTieBreaks(NamedTuple):
    """A round's result, with what it adds to each tie-break."""

    result: RoundResult
    strengths: Mapping[int, Fraction]  # each opponent's score, as tie-breaks count it
    buchholz: Fraction
    sonneborn_berger: Fraction


@dataclass
class Standing:
    """One entrant's place, and every figure behind it."""

    entrant: int
    score: Fraction
    rounds: list[RoundTieBreaks]
    # By name, and `lot`. Head-to-head is there only where it was needed and all had met.
    figures: dict[str, Fraction] = field(default_factory=dict)
    again: list[Fraction] = field(default_factory=list)  # head to head, among those it left level
    place: int = 0
    ahead_by: str = ""  # what parts it from the next

    @property
    def has_results(self) -> bool:
        return bool(self.rounds)

    @property
    def is_on_streak(self) -> bool:
        """Whether the next table scores double."""
        return False


def standings(
    rounds: Sequence[Round],
    lots: Mapping[int, int],
    tie_breaks: Sequence[str] = TIE_BREAKS,
    *,
    again: bool = True,
) -> list[Standing]:
    """Return each entrant's standing, the best first.

    `lots` has every entrant; the lowest lot wins a tie that all else leaves. Without `again`, head
    to head is applied only once.
    """
    results = _results(rounds, lots)
    scores = {entrant: sum((t.score for t in own), Fraction()) for entrant, own in results.items()}
    strengths = {entrant: scores[entrant] + HALF * _gone_for(results[entrant]) for entrant in lots}
    working = {  # a round without an opponent is one against a stand-in with one's own score
        one: [_tie_breaks(result, scores[one], strengths) for result in results[one]]
        for one in lots
    }
    return _placed(working, lots, tie_breaks, again)


def round_robin_standings(
    rounds: Sequence[Round], unseated: Round, lots: Mapping[int, int], tie_breaks: Sequence[str]
) -> list[Standing]:
    """Return the standings of a round robin, in which a forfeit counts as a played game.

    `unseated` has the forfeits that no round holds.
    """
    games = [
        (number, table)
        for number, tables in [*enumerate(rounds, start=1), (0, unseated)]
        for table in tables
    ]
    # Where cards count against you, forfeiting must not be the best way to avoid them.
    worst = min([0, *(points for _number, table in games for points in table.points)])
    results: dict[int, list[RoundResult]] = {entrant: [] for entrant in lots}
    for number, table in games:
        for entrant, result in results_at(table, number).items():
            against = result.against or {
                other: result.score for other in table.entrants if other != entrant
            }
            points = worst if against and result.how == "forfeit_lost" else result.points
            results[entrant].append(result._replace(against=against, points=points))
    scores = {entrant: sum((t.score for t in own), Fraction()) for entrant, own in results.items()}
    working = {
        one: [_tie_breaks(result, Fraction(), scores) for result in results[one]] for one in lots
    }
    return _placed(working, lots, tie_breaks, again=True)


def _placed(
    working: Mapping[int, list[RoundTieBreaks]],
    lots: Mapping[int, int],
    tie_breaks: Sequence[str],
    again: bool,
) -> list[Standing]:
    """Add up each entrant's rounds, and place the entrants by the sums."""
    unranked = []
    for entrant, by_round in working.items():
        figures = {
            "score": sum((one.result.score for one in by_round), Fraction()),
            "buchholz": sum((one.buchholz for one in by_round), Fraction()),
            "sonneborn_berger": sum((one.sonneborn_berger for one in by_round), Fraction()),
            "card_points": Fraction(sum(one.result.points for one in by_round)),
            "lot": Fraction(-lots[entrant]),
        }
        unranked.append(Standing(entrant, figures["score"], by_round, figures))
    ranked = _ranked(unranked, ["score", *tie_breaks, "lot"], again)
    for place, standing in enumerate(ranked, start=1):
        standing.place = place
    return ranked


def scores_of(rounds: Sequence[Round]) -> defaultdict[int, Fraction]:
    scores = defaultdict[int, Fraction](Fraction)
    for table in (table for tables in rounds for table in tables):
        for entrant, result in results_at(table, 0).items():
            scores[entrant] += result.score
    return scores


def results_at(table: Sitting, number: int) -> dict[int, RoundResult]:
    """Return each entrant's result at a table of round `number`, if it is over.

    Those who stay away are not opponents, so nobody gains by beating them.
    """
    placed, results = table.placed, {}
    for seat, entrant in enumerate(table.entrants if table.places else ()):
        if entrant not in placed:
            results[entrant] = RoundResult(number, "forfeit_lost", Fraction())
        elif len(table.entrants) == 1:
            results[entrant] = RoundResult(number, "bye", table.bye)
        elif len(placed) == 1:
            results[entrant] = RoundResult(number, "forfeit_won", Fraction(1))
        else:
            own = placed[entrant]
            halves = {one: (own <= p) + (own < p) for one, p in placed.items() if one != entrant}
            results[entrant] = RoundResult(
                number,
                "played",
                Fraction(sum(halves.values()), 2 * len(halves)),
                {one: Fraction(n, 2) for one, n in halves.items()},
                table.points[seat] if table.points else 0,
            )
    return results


def _results(rounds: Sequence[Round], lots: Mapping[int, int]) -> dict[int, list[RoundResult]]:
    """Return each entrant's results, round by round.

    A table that is still playing gives its entrants none yet.
    """
    results: dict[int, list[RoundResult]] = {entrant: [] for entrant in lots}
    for number, tables in enumerate(rounds, start=1):
        found = {
            one: result for table in tables for one, result in results_at(table, number).items()
        }
        absent = lots.keys() - {one for table in tables for one in table.entrants}
        found |= dict.fromkeys(absent, RoundResult(number, "absent", Fraction()))
        # Where cards count against you, not playing must not be the best way to avoid them.
        worst = min([0, *(result.points for result in found.values())])
        for entrant, result in found.items():
            results[entrant].append(result if result.against else result._replace(points=worst))
    return results


def _gone_for(results: Sequence[RoundResult]) -> int:
    """Return the number of rounds since the last appearance."""
    return next(
        (n for n, result in enumerate(reversed(results)) if result.how != "absent"), len(results)
    )


def _tie_breaks(
    result: RoundResult, stand_in: Fraction, strengths: Mapping[int, Fraction]
) -> RoundTieBreaks:
    if not result.against:
        return RoundTieBreaks(result, {}, stand_in, stand_in * result.score)
    theirs = {other: strengths[other] for other in result.against}
    beaten = sum((theirs[other] * score for other, score in result.against.items()), Fraction())
    return RoundTieBreaks(
        result, theirs, sum(theirs.values(), Fraction()) / len(theirs), beaten / len(theirs)
    )


def _ranked(tied: list[Standing], order: Sequence[str], again: bool) -> list[Standing]:
    """Return those in a tie in their order, and note what parts each from the next."""
    if len(tied) < 2:
        return tied
    by, *rest = order
    if by == "head_to_head":
        figures = _head_to_head(tied)
    else:
        figures = {standing.entrant: standing.figures[by] for standing in tied}

    def figure(standing: Standing) -> Fraction:
        return figures.get(standing.entrant, Fraction())

    ranked: list[Standing] = []
    for _, group in groupby(sorted(tied, key=figure, reverse=True), figure):
        level = list(group)
        if ranked:
            ranked[-1].ahead_by = by
        once_more = again and by == "head_to_head" and len(level) < len(tied)
        ranked += _ranked(level, order if once_more else rest, again)
    return ranked


def _head_to_head(tied: list[Standing]) -> dict[int, Fraction]:
    """Note and return each one's results against the rest of a tie, or none unless all have met.

    Two who met twice count their mean.
    """
    rivals, totals = {standing.entrant for standing in tied}, {}
    for standing in tied:
        results = defaultdict(list)
        for one in standing.rounds:
            for other in rivals.intersection(one.result.against):
                results[other].append(one.result.against[other])
        if len(results) < len(rivals) - 1:
            return {}
        means = (sum(met, Fraction()) / len(met) for met in results.values())
        totals[standing.entrant] = sum(means, Fraction())
    for standing in tied:
        if "head_to_head" in standing.figures:
            standing.again.append(totals[standing.entrant])
        else:
            standing.figures["head_to_head"] = totals[standing.entrant]
    return totals
