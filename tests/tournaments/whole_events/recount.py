"""The standings worked out a second time, from the stored rows and the manual alone.

It shares no code with the site, so that the two cannot share a fault.
"""

from fractions import Fraction
from itertools import combinations
from statistics import mean
from typing import NamedTuple

SWISS_ORDER = ["buchholz", "sonneborn_berger", "head_to_head", "card_points"]
ROUND_ROBIN_ORDER = ["head_to_head", "sonneborn_berger", "card_points"]


class Line(NamedTuple):
    score: Fraction
    against: dict
    points: int = 0
    seated: bool = True


def share(own, other):
    return Fraction(1) if own < other else Fraction(1, 2) if own == other else Fraction(0)


def line_at(table, seat, event):
    others = [one for one in table.assignments.all() if one != seat]
    came = [one for one in others if one.place]
    if not others:
        granted = seat.entrant.byes.filter(round=table.round).first()
        worth = Fraction(granted.halves, 2) if granted else Fraction(event.format != "round_robin")
        return Line(worth if seat.place else Fraction(0), {})
    if seat.place and came:
        against = {one.entrant_id: share(seat.place, one.place) for one in came}
        return Line(mean(against.values()), against, seat.points)
    won = Fraction(bool(seat.place))
    return Line(won, {others[0].entrant_id: won} if event.format == "round_robin" else {})


def lines_of(event, entrants):
    tables = list(event.tables.filter(slot="", published=True).prefetch_related("assignments"))
    lines = {pk: [] for pk in entrants}
    for number in sorted({table.round for table in tables}):
        seats = {
            s.entrant_id: (t, s) for t in tables if t.round == number for s in t.assignments.all()
        }
        for pk in entrants:
            if pk not in seats:
                lines[pk].append(Line(Fraction(0), {}, seated=False))
            elif seats[pk][0].outcome:
                lines[pk].append(line_at(*seats[pk], event))
    if event.format == "round_robin" and tables and (event.ended_at or event.seeds):
        stayed = {pk for pk in entrants if entrants[pk].presence == "in" or pk in event.seeds}
        for one, other in combinations(entrants, 2):
            if not any(other in line.against for line in lines[one]):
                for own, rival in ((one, other), (other, one)):
                    won = Fraction(own in stayed and rival not in stayed)
                    lines[own].append(Line(won, {rival: won}))
    return lines


def recount_arena(event):
    entrants = event.entrants.exclude(presence__in=["missed", "listed"])
    rows = []
    for entrant in entrants:
        seats = entrant.assignments.exclude(table__outcome="").order_by("table")
        plain = [line_at(seat.table, seat, event).score for seat in seats]
        score = sum(one * (1 + (plain[:n][-2:] == [1, 1])) for n, one in enumerate(plain))
        points = sum(seat.points for seat in seats)
        if plain or not entrant.bot:
            rows.append((-score, len(plain), -points, entrant.lot, entrant.pk))
    return [(pk, {"score": -score, "tables": n}) for score, n, *_, pk in sorted(rows)]


def recount(event):
    """Each entrant's id, score, Sonneborn-Berger and any Buchholz, the best first."""
    if event.format == "arena":
        return recount_arena(event)
    entrants = {one.pk: one for one in event.entrants.exclude(presence__in=["missed", "listed"])}
    lines, all_meet = lines_of(event, entrants), event.format == "round_robin"
    score = {pk: sum(line.score for line in lines[pk]) for pk in entrants}

    def strength(pk):
        seated = [number for number, line in enumerate(lines[pk], start=1) if line.seated]
        return score[pk] + Fraction(0 if all_meet else len(lines[pk]) - max(seated, default=0), 2)

    def summed(pk, weight):
        return sum(
            mean(strength(other) * weight(result) for other, result in line.against.items())
            if line.against
            else score[pk] * weight(line.score) * (not all_meet)
            for line in lines[pk]
        )

    def head_to_head(pk, tied):
        met = [[ln.against[o] for ln in lines[pk] if o in ln.against] for o in tied if o != pk]
        return sum(map(mean, met)) if all(met) else None

    figure = {
        "score": lambda pk, tied: score[pk],
        "buchholz": lambda pk, tied: summed(pk, lambda result: 1),
        "sonneborn_berger": lambda pk, tied: summed(pk, lambda result: result),
        "head_to_head": head_to_head,
        "card_points": lambda pk, tied: sum(line.points for line in lines[pk]),
        "lot": lambda pk, tied: (-entrants[pk].lot, -pk),
    }

    def ranked(tied, order):
        if len(tied) == 1:
            return tied
        values = {pk: figure[order[0]](pk, tied) for pk in tied}
        if None in values.values() or len(set(values.values())) == 1:
            return ranked(tied, order[1:])
        onward = order if order[0] == "head_to_head" else order[1:]
        levels = sorted(set(values.values()), reverse=True)
        return [pk for v in levels for pk in ranked([o for o in tied if values[o] == v], onward)]

    order = ["score", *(ROUND_ROBIN_ORDER if all_meet else SWISS_ORDER), "lot"]
    shown = ["score", "sonneborn_berger", *([] if all_meet else ["buchholz"])]
    return [(pk, {by: figure[by](pk, ()) for by in shown}) for pk in ranked([*entrants], order)]
