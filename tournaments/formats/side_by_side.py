"""A round robin whose rounds do not wait for each other."""

from collections import Counter
from random import Random

from tournaments.formats.base import RoundsFormat
from tournaments.formats.programme import NewRounds, Programme, Step
from tournaments.formats.tables import Draw, PastSeating

MOST_AT_ONCE = 12  # open tables of one player


class SideBySide(Programme):
    """Rounds are seated until all have met, or somebody has `MOST_AT_ONCE` tables open."""

    def next_step(self, chance: Random) -> Step | None:
        if not self.seeds and len(self.present) > 1 and (draws := self._rounds_that_fit(chance)):
            return NewRounds(draws)
        return super().next_step(chance)

    def _rounds_that_fit(self, chance: Random) -> list[Draw]:
        main = self.setup.main_format
        assert isinstance(main, RoundsFormat)
        tables = (table for one in self.rounds for table in one if not table.places)
        playing = Counter(one for table in tables for one in table.entrants)
        past, drawn, draws = PastSeating.of(self.rounds), self.lots.keys(), list[Draw]()
        while max(playing.values(), default=0) < MOST_AT_ONCE:
            if not main.has_another_round(drawn, past, self.setup.rounds):
                break
            draws.append(draw := self._next_round(main, drawn, past, chance).draw)
            past.add([draw])
            games = (table for table in draw if len(self.present & set(table)) > 1)
            playing.update(one for table in games for one in table)
        return draws
