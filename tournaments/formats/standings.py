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


class Turn(NamedTuple):
    """One entrant's round."""

    round: int
    how: How
    result: Fraction  # the share of opponents beaten
    against: Mapping[int, Fraction] = {}  # 1, a half or 0, for each opponent
    points: int = 0


class Working(NamedTuple):
    turn: Turn
    strengths: Mapping[int, Fraction]  # each opponent's score, as tie-breaks count it
    buchholz: Fraction
    sonneborn_berger: Fraction


@dataclass
class Standing:
    entrant: int
    score: Fraction
    rounds: list[Working]
    # By name, and `lot`. Head-to-head is there only where it was needed and all had met.
    figures: dict[str, Fraction] = field(default_factory=dict)
    place: int = 0
    ahead_by: str = ""  # what parts it from the next


def standings(
    rounds: Sequence[Round], lots: Mapping[int, int], tie_breaks: Sequence[str] = TIE_BREAKS
) -> list[Standing]:
    """The best first. `lots` has every entrant; the lowest lot wins a tie that all else leaves."""
    turns = _turns(rounds, lots)
    scores = {entrant: sum((t.result for t in own), Fraction()) for entrant, own in turns.items()}
    strengths = {entrant: scores[entrant] + HALF * _gone_for(turns[entrant]) for entrant in lots}
    lines = []
    for entrant, score in scores.items():
        working = [_working(turn, score, strengths) for turn in turns[entrant]]
        figures = {
            "score": score,
            "buchholz": sum((one.buchholz for one in working), Fraction()),
            "sonneborn_berger": sum((one.sonneborn_berger for one in working), Fraction()),
            "card_points": Fraction(sum(turn.points for turn in turns[entrant])),
            "lot": Fraction(-lots[entrant]),
        }
        lines.append(Standing(entrant, score, working, figures))
    order = ["score", *tie_breaks, "lot"]
    lines = list(_ranked(lines, order))
    for place, line in enumerate(lines, start=1):
        line.place = place
    for line, below in pairwise(lines):
        line.ahead_by = next(by for by in order if line.figures.get(by) != below.figures.get(by))
    return lines


def scores_of(rounds: Sequence[Round]) -> defaultdict[int, Fraction]:
    scores = defaultdict[int, Fraction](Fraction)
    for table in (table for tables in rounds for table in tables):
        for entrant, turn in turns_at(table, 0).items():
            scores[entrant] += turn.result
    return scores


def turns_at(table: Sitting, number: int) -> dict[int, Turn]:
    """Those who stay away are not opponents, so nobody gains by beating them."""
    placed, turns = table.placed, {}
    for seat, entrant in enumerate(table.entrants if table.places else ()):
        if len(table.entrants) == 1:
            turns[entrant] = Turn(number, "bye", table.bye)
        elif entrant not in placed:
            turns[entrant] = Turn(number, "forfeit_lost", Fraction())
        elif len(placed) == 1:
            turns[entrant] = Turn(number, "forfeit_won", Fraction(1))
        else:
            own = placed[entrant]
            halves = {one: (own <= p) + (own < p) for one, p in placed.items() if one != entrant}
            turns[entrant] = Turn(
                number,
                "played",
                Fraction(sum(halves.values()), 2 * len(halves)),
                {one: Fraction(n, 2) for one, n in halves.items()},
                table.points[seat] if table.points else 0,
            )
    return turns


def _turns(rounds: Sequence[Round], lots: Mapping[int, int]) -> dict[int, list[Turn]]:
    """A table that is still playing gives its entrants no turn yet."""
    turns: dict[int, list[Turn]] = {entrant: [] for entrant in lots}
    for number, tables in enumerate(rounds, start=1):
        found = {one: turn for table in tables for one, turn in turns_at(table, number).items()}
        absent = lots.keys() - {one for table in tables for one in table.entrants}
        found |= dict.fromkeys(absent, Turn(number, "absent", Fraction()))
        # Where cards count against you, not playing must not be the best way to avoid them.
        worst = min([0, *(turn.points for turn in found.values())])
        for entrant, turn in found.items():
            turns[entrant].append(turn if turn.against else turn._replace(points=worst))
    return turns


def _gone_for(turns: Sequence[Turn]) -> int:
    """The rounds since the last appearance."""
    return next((n for n, turn in enumerate(reversed(turns)) if turn.how != "absent"), len(turns))


def _working(turn: Turn, own: Fraction, strengths: Mapping[int, Fraction]) -> Working:
    if not turn.against:  # as if against a stand-in with one's own score
        return Working(turn, {}, own, own * turn.result)
    theirs = {other: strengths[other] for other in turn.against}
    beaten = sum((theirs[other] * result for other, result in turn.against.items()), Fraction())
    return Working(
        turn, theirs, sum(theirs.values(), Fraction()) / len(theirs), beaten / len(theirs)
    )


def _ranked(tied: list[Standing], order: Sequence[str]) -> Iterator[Standing]:
    if len(tied) == 1:
        yield tied[0]
        return
    if order[0] == "head_to_head":
        _head_to_head(tied)

    def figure(line: Standing) -> Fraction:
        return line.figures.get(order[0], Fraction())

    for _, level in groupby(sorted(tied, key=figure, reverse=True), figure):
        yield from _ranked(list(level), order[1:])


def _head_to_head(tied: list[Standing]) -> None:
    """Each one's results against the rest of the tie; two who met twice count their mean."""
    rivals, totals = {line.entrant for line in tied}, []
    for line in tied:
        results = defaultdict(list)
        for one in line.rounds:
            for other in rivals.intersection(one.turn.against):
                results[other].append(one.turn.against[other])
        if len(results) < len(rivals) - 1:
            return
        totals.append(
            sum((sum(met, Fraction()) / len(met) for met in results.values()), Fraction())
        )
    for line, total in zip(tied, totals, strict=True):
        line.figures["head_to_head"] = total
