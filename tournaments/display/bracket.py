"""A bracket as rounds of tiles, which stand in columns on a wide screen and stack on a phone."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.display.overview import Overview, TableTile, TileRow, table_title
from tournaments.formats.brackets import Finisher, Slot, without_byes
from tournaments.formats.knockout import SlotState


class BracketSide(NamedTuple):
    """A titled part of a bracket, such as the losers' side, with the tiles of each round."""

    title: str
    rounds: list[tuple[str, list[TableTile]]]


class Bracket:
    """Lays out an event's bracket, with the matches still to come."""

    def __init__(self, overview: Overview) -> None:
        self.overview, self.pairs = overview, overview.event.table_size == 2
        event = overview.event
        # Whoever has a bye simply appears in a later round.
        matches = without_byes(event.setup.bracket(len(event.seeds)), len(event.seeds))
        self.sources = {slot.key: slot.sources for slot in matches}
        self.states = [one for one in overview.programme.bracket() if one.slot.key in self.sources]
        self.undecided = {state.slot.key for state in self.states if state.order is None}
        self.tables = {table.slot: table for table in overview.tables().exclude(slot="")}
        self.seeds = {pk: seed for seed, pk in enumerate(overview.event.seeds, start=1)}
        self.numbers = event.match_numbers
        bracket = overview.event.setup.bracket_format
        self.double = bool(bracket and bracket.has_losers_side)
        self.last_round = max(s.slot.round for s in self.states if s.slot.side != "losers")

    def sides(self) -> list[BracketSide]:
        """Return the bracket's parts in the order in which they are shown."""
        states = sorted(self.states, key=lambda state: state.slot.side != "main")
        return [
            BracketSide(
                title,
                [
                    (name, [self._tile(state) for state in of_round])
                    for name, of_round in groupby(of_side, lambda one: self._round_title(one.slot))
                ],
            )
            for title, of_side in groupby(states, lambda one: self._side_title(one.slot))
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

    def _tile(self, state: SlotState) -> TableTile:
        title = _("Match %d") % self.numbers[state.slot.key]
        going = (state.order or [])[: state.slot.through]
        if table := self.tables.get(state.slot.key):
            tile = self.overview.tile(table_title(table), table)
        elif state.slot.side == "rematch" and state.awaited:
            tile = TableTile(
                title, [TileRow(None, words=_("Only if the unbeaten player loses the final"))]
            )
        else:
            rows = [TileRow(self.overview.names[pk]) for pk in state.entrants]
            rows += [
                TileRow(None, words=self._awaited(one))
                for one in self.sources[state.slot.key]
                if isinstance(one, Finisher) and one.slot in self.undecided
            ]
            tile = TableTile(title, rows if rows[1:] else [*rows, TileRow(None, words=_("Bye"))])
        ranks = {pk: rank for rank, pk in enumerate(state.order or [])}
        tile.rows.sort(
            key=lambda one: ranks.get(one.name.entrant.pk if one.name else 0, len(ranks))
        )
        for number, row in enumerate(tile.rows):
            if row.name:
                pk = row.name.entrant.pk
                tile.rows[number] = row._replace(seed=self.seeds[pk], through=pk in going)
        return tile

    def _awaited(self, finisher: Finisher) -> str:
        words = {"match": self.numbers[finisher.slot], "place": finisher.rank + 1}
        if not finisher.rank:
            return _("Winner of match %(match)d") % words
        if self.pairs:
            return _("Loser of match %(match)d") % words
        return _("Place %(place)d in match %(match)d") % words
