"""A bracket as rounds of cards, which stand in columns on a wide screen and stack on a phone."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.display.overview import Board, Card, Line
from tournaments.formats.brackets import Finisher, Slot
from tournaments.formats.knockout import Stand


class Side(NamedTuple):
    title: str
    rounds: list[tuple[str, list[Card]]]


class Bracket:
    def __init__(self, board: Board) -> None:
        self.board, self.pairs = board, board.event.table_size == 2
        # Without the byes: whoever has one simply appears in a later round.
        self.stands = [
            stand
            for stand in board.programme.bracket()
            if stand.table or stand.order is None or stand.slot.side == "final"
        ]
        self.tables = {table.slot: table for table in board.tables().exclude(slot="")}
        self.seeds = {pk: seed for seed, pk in enumerate(board.event.seeds, start=1)}
        in_order = sorted(self.stands, key=lambda stand: stand.depth)
        self.numbers = {stand.slot.key: n for n, stand in enumerate(in_order, start=1)}
        self.double = "double" in (board.event.format, board.event.finale)
        self.last_round = max(s.slot.round for s in self.stands if s.slot.side != "losers")

    def sides(self) -> list[Side]:
        stands = sorted(self.stands, key=lambda stand: stand.slot.side != "main")
        return [
            Side(
                title,
                [
                    (name, [self._card(stand) for stand in of_round])
                    for name, of_round in groupby(of_side, lambda one: self._round_title(one.slot))
                ],
            )
            for title, of_side in groupby(stands, lambda one: self._side_title(one.slot))
        ]

    def _side_title(self, slot: Slot) -> str:
        titles = {"main": _("Winners' side"), "losers": _("Losers' side")}
        return titles.get(slot.side, _("For the title")) if self.double else ""

    def _round_title(self, slot: Slot) -> str:
        named = {"final": _("Final"), "third": _("Third place"), "rematch": _("Second final")}
        if slot.side in named:
            return named[slot.side]
        if not self.double and slot.round == self.last_round:
            return _("Semi-finals")
        if not self.double and self.pairs and slot.round == self.last_round - 1:
            return _("Quarter-finals")
        return _("Round %d") % slot.round

    def _card(self, stand: Stand) -> Card:
        title = _("Match %d") % self.numbers[stand.slot.key]
        going = (stand.order or [])[: stand.slot.through]
        if table := self.tables.get(stand.slot.key):
            card = self.board.card(title, table)
        elif stand.slot.side == "rematch" and stand.awaited:
            card = Card(title, [Line(None, words=_("Only if the unbeaten player loses the final"))])
        else:
            lines = [Line(self.board.names[pk]) for pk in stand.entrants]
            lines += [Line(None, words=self._awaited(one)) for one in stand.awaited]
            card = Card(title, lines if lines[1:] else [*lines, Line(None, words=_("Bye"))])
        ranks = {pk: rank for rank, pk in enumerate(stand.order or [])}
        card.lines.sort(
            key=lambda one: ranks.get(one.name.entrant.pk if one.name else 0, len(ranks))
        )
        for number, line in enumerate(card.lines):
            if line.name:
                pk = line.name.entrant.pk
                card.lines[number] = line._replace(seed=self.seeds[pk], through=pk in going)
        return card

    def _awaited(self, finisher: Finisher) -> str:
        words = {"match": self.numbers[finisher.slot], "place": finisher.rank + 1}
        if not finisher.rank:
            return _("Winner of match %(match)d") % words
        if self.pairs:
            return _("Loser of match %(match)d") % words
        return _("Place %(place)d in match %(match)d") % words
