"""Scores and tie-breaks. For pairs, this is the method that FIDE adopted in 2023."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from tournaments.formats.tables import Round, Sitting

HALF = Fraction(1, 2)
TIE_BREAKS = ("buchholz", "sonneborn_berger", "head_to_head", "card_points")

How = Literal["played", "bye", "forfeit_won", "forfeit_lost", "absent"]


class RoundResult(NamedTuple):
    """How one round went for one entrant."""

    round: int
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
    place: int = 0
    ahead_by: str = ""  # what parts it from the next


def standings(
    rounds: Sequence[Round], lots: Mapping[int, int], tie_breaks: Sequence[str] = TIE_BREAKS
) -> list[Standing]:
    """Return each entrant's standing, the best first.

    `lots` has every entrant; the lowest lot wins a tie that all else leaves.
    """
    results = _results(rounds, lots)
    scores = {entrant: sum((t.score for t in own), Fraction()) for entrant, own in results.items()}
    strengths = {entrant: scores[entrant] + HALF * _gone_for(results[entrant]) for entrant in lots}
    ranked = []
    for entrant, score in scores.items():
        by_round = [_tie_breaks(result, score, strengths) for result in results[entrant]]
        figures = {
            "score": score,
            "buchholz": sum((one.buchholz for one in by_round), Fraction()),
            "sonneborn_berger": sum((one.sonneborn_berger for one in by_round), Fraction()),
            "card_points": Fraction(sum(result.points for result in results[entrant])),
            "lot": Fraction(-lots[entrant]),
        }
        ranked.append(Standing(entrant, score, by_round, figures))
    order = ["score", *tie_breaks, "lot"]
    ranked = list(_ranked(ranked, order))
    for place, standing in enumerate(ranked, start=1):
        standing.place = place
    for standing, below in pairwise(ranked):
        standing.ahead_by = next(
            by for by in order if standing.figures.get(by) != below.figures.get(by)
        )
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
        if len(table.entrants) == 1:
            results[entrant] = RoundResult(number, "bye", table.bye)
        elif entrant not in placed:
            results[entrant] = RoundResult(number, "forfeit_lost", Fraction())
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
    result: RoundResult, own: Fraction, strengths: Mapping[int, Fraction]
) -> RoundTieBreaks:
    if not result.against:  # as if against a stand-in with one's own score
        return RoundTieBreaks(result, {}, own, own * result.score)
    theirs = {other: strengths[other] for other in result.against}
    beaten = sum((theirs[other] * score for other, score in result.against.items()), Fraction())
    return RoundTieBreaks(
        result, theirs, sum(theirs.values(), Fraction()) / len(theirs), beaten / len(theirs)
    )


def _ranked(tied: list[Standing], order: Sequence[str]) -> Iterator[Standing]:
    if len(tied) == 1:
        yield tied[0]
        return
    if order[0] == "head_to_head":
        _head_to_head(tied)

    def figure(standing: Standing) -> Fraction:
        return standing.figures.get(order[0], Fraction())

    for _, level in groupby(sorted(tied, key=figure, reverse=True), figure):
        yield from _ranked(list(level), order[1:])


def _head_to_head(tied: list[Standing]) -> None:
    """Give each in a tie their results against the rest of it, if all have met.

    Two who met twice count their mean.
    """
    rivals, totals = {standing.entrant for standing in tied}, []
    for standing in tied:
        results = defaultdict(list)
        for one in standing.rounds:
            for other in rivals.intersection(one.result.against):
                results[other].append(one.result.against[other])
        if len(results) < len(rivals) - 1:
            return
        totals.append(
            sum((sum(met, Fraction()) / len(met) for met in results.values()), Fraction())
        )
    for standing, total in zip(tied, totals, strict=True):
        standing.figures["head_to_head"] = total
