"""What a row of `Totals` stores, and what one more result does to it."""

from dataclasses import dataclass, field
from typing import Any

from games.history.filters import Outcome
from games.history.statistics import SUMMED
from games.models import Result

# All that `Sums.add` reads, so that a row of just these can stand for a `Result`.
READS = ("game", "size", "aided", "real_cards", "place", "left", "best_boom", "caught", *SUMMED)
COUNTED = ("matches", "won", "lost", "resigned", "abandoned", "online_rounds", "best_boom", *SUMMED)


@dataclass
class Sums:
    """Results added up, for storing as JSON. Only `listed` counts open-hand and assisted games."""

    listed: int = 0
    tables: dict[str, dict[str, int]] = field(default_factory=dict)  # `COUNTED`, by "classic 4"
    caught: dict[str, int] = field(default_factory=dict)
    rivalry: dict[str, int] = field(default_factory=dict)  # ahead, level and behind
    current_streak: int = 0
    longest_streak: int = 0
    games: dict[str, "Sums"] = field(default_factory=dict)  # the same for each game alone

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Sums":
        games = {game: cls(**sums) for game, sums in stored.get("games", {}).items()}
        return cls(**stored | {"games": games})

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"games": {game: vars(sums) for game, sums in self.games.items()}}

    def of_game(self, game: str | None) -> "Sums":
        """Return the sums of one game, or with None these of all."""
        return self.games.get(game, Sums()) if game else self

    def add(self, result: Result, opponents_place: int | None) -> None:
        """Take in a result. The streaks hold only if it is newer than all before it."""
        if result.game not in self.games:
            self.games[result.game] = Sums()
        for sums in (self, self.games[result.game]):
            sums._count(result, opponents_place)

    def _count(self, result: Result, opponents_place: int | None) -> None:
        self.listed += 1
        if result.aided:
            return
        self._add_to_table(result)
        for card in result.caught.split():
            self.caught[card] = self.caught.get(card, 0) + 1
        if place := result.place:
            self.current_streak = self.current_streak + 1 if place == 1 else 0
            self.longest_streak = max(self.longest_streak, self.current_streak)
        if place and opponents_place:
            gap = opponents_place - place
            outcome = Outcome.AHEAD if gap > 0 else Outcome.BEHIND if gap else Outcome.LEVEL
            self.rivalry[outcome] = self.rivalry.get(outcome, 0) + 1

    def _add_to_table(self, result: Result) -> None:
        if (key := f"{result.game} {result.size}") not in self.tables:
            self.tables[key] = dict.fromkeys(COUNTED, 0)
        table = self.tables[key]
        table["matches"] += 1
        table["won" if result.place == 1 else "lost" if result.place else "abandoned"] += 1
        table["resigned"] += result.left
        table["online_rounds"] += 0 if result.real_cards else result.rounds
        table["best_boom"] = max(table["best_boom"], result.best_boom)
        for name in SUMMED:
            table[name] += getattr(result, name)
