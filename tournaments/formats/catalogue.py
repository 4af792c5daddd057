"""Every format, one class each. A new one is a class here, and a place in `FORMATS`.

The modules that seat rounds are imported only when one is drawn, since they need NumPy, which a
web process can mostly do without.
"""

from collections.abc import Sequence, Set
from fractions import Fraction
from itertools import combinations
from random import Random

from games.engine.language import gettext_noop
from tournaments.formats import brackets
from tournaments.formats.base import BracketFormat, BracketShape, Format, RoundsFormat, RoundToSeat
from tournaments.formats.leads import share_leads
from tournaments.formats.standings import TIE_BREAKS, scores_of
from tournaments.formats.tables import Draw, PastSeating


class Mixer(RoundsFormat):
    name = "mixer"
    title = gettext_noop("Mixer")
    summary = gettext_noop("New faces every round, and nobody is knocked out.")
    # Its draft owes nothing to the scores, and may have been changed by hand.
    keeps_draft_on_correction = True

    def draw(self, to_seat: RoundToSeat, chance: Random) -> list[Draw]:
        from tournaments.formats import mixer, pairs

        players, left = to_seat.players, to_seat.rounds_left
        past, planned = to_seat.past, to_seat.planned
        same = len(planned) == left and set().union(*planned[0]) == set(players)
        # Seating by hand can have spoilt the plan, too.
        if same and past.plus(planned).repeats == past.repeats:
            return planned
        if to_seat.table_size == 2 and to_seat.played:  # a circle cannot take people in or out
            draws = [pairs.by_score(dict.fromkeys(players, 0), past, left, chance)]
            share_leads(draws, past.led)
            return draws
        return mixer.plan(players, to_seat.table_size, left, past, planned, chance)


class Swiss(RoundsFormat):
    name = "swiss"
    title = gettext_noop("Swiss")
    summary = gettext_noop("Like meets like, by score, without rematches.")

    def draw(self, to_seat: RoundToSeat, chance: Random) -> list[Draw]:
        from tournaments.formats import swiss

        scores = scores_of(to_seat.played)
        own = {player: scores[player] for player in to_seat.players}
        return swiss.plan(
            own, to_seat.table_size, to_seat.rounds_left, to_seat.past, to_seat.planned, chance
        )


class RoundRobin(RoundsFormat):
    name = "round_robin"
    title = gettext_noop("Round robin")
    summary = gettext_noop("In pairs, and everyone meets everyone.")
    pairs_only = all_meet = keeps_draft_on_correction = True
    counts_rounds = False
    bye_score = Fraction(0)  # everyone rests in turn, or catches up while others rest

    def tie_breaks(self, chosen: Sequence[str]) -> Sequence[str]:
        """Leave out Buchholz, which is the same for all in a tie.

        An order that was left as it is for other formats becomes the round robin's own.
        """
        if tuple(chosen) == TIE_BREAKS:
            return ("head_to_head", "sonneborn_berger", "card_points")
        return [name for name in chosen if name != "buchholz"]

    def has_another_round(self, players: Set[int], past: PastSeating, rounds: int) -> bool:
        return any(not past.met[two] for two in combinations(sorted(players), 2))

    def draw(self, to_seat: RoundToSeat, chance: Random) -> list[Draw]:
        from tournaments.formats import pairs

        starters = to_seat.players
        if to_seat.played:
            first = (one for table in to_seat.played[0] for one in table.entrants)
            starters = sorted(first, key=lambda one: to_seat.lots[one])
        return [pairs.next_of_round_robin(to_seat.players, starters, to_seat.past)]


class Knockout(BracketFormat):
    name = "knockout"
    title = gettext_noop("Knockout")
    summary = gettext_noop("The best of each table go through.")
    finale_title = gettext_noop("A knockout")
    single_elimination = True

    def slots(self, shape: BracketShape) -> list[brackets.Slot]:
        if shape.table_size == 2:
            return brackets.single(shape.entrants, third_place=shape.third_place)
        return brackets.of_tables(shape.entrants, shape.table_size, shape.through)


class DoubleElimination(BracketFormat):
    name = "double"
    title = finale_title = gettext_noop("Double elimination")
    summary = gettext_noop("In pairs, and you are out when you have lost twice.")
    pairs_only = has_losers_side = True

    def slots(self, shape: BracketShape) -> list[brackets.Slot]:
        return brackets.double(shape.entrants, old=shape.old_bracket)


class Arena(Format):
    """`arena.py` scores it, and `arena_seating.py` seats it."""

    name = "arena"
    title = gettext_noop("Arena")
    summary = gettext_noop(
        "Play as many matches as you like in a set time. Come, pause and go at any moment."
    )
    has_rounds = is_timed = True

    def tie_breaks(self, chosen: Sequence[str]) -> Sequence[str]:
        return ("tables", "card_points")


class FinalTable(BracketFormat):
    """Only ever a finale."""

    name = "table"
    finale_title = gettext_noop("A final table")
    one_table = True

    def slots(self, shape: BracketShape) -> list[brackets.Slot]:
        return brackets.of_tables(shape.entrants, shape.entrants, 1)


FORMATS: dict[str, Format] = {
    one.name: one
    for one in (Mixer(), Swiss(), RoundRobin(), Knockout(), DoubleElimination(), Arena())
}
# What can follow the rounds, by a name of 8 characters at most.
FINALES: dict[str, BracketFormat] = {
    one.name: one for one in (FinalTable(), Knockout(), DoubleElimination())
}
