"""The rules in force at one table."""

from dataclasses import dataclass
from typing import Literal

Scoring = Literal["wins", "points", "penalty"]


@dataclass(frozen=True, slots=True)
class Rules:
    """A game, its number of players and the value of each of its options.

    Make one with `read_rules`, which fills in the defaults and refuses the impossible.
    """

    game: str
    players: int
    hand_size: int
    scoring: Scoring
    target: int | None = None
    rounds: int | None = None
    open_hands: bool = False
    packs: int | None = None
    ties: Literal["first", "last"] | None = None
    ending: Literal["at_once", "finish_trick"] | None = None

    @property
    def is_quick(self) -> bool:
        """Whether it is simply the first to win a round who wins."""
        return self.scoring == "wins" and 1 in (self.target, self.rounds)

    def to_json(self) -> dict[str, str | int | bool]:
        """Return every option in force.

        The number of players is left out: it belongs to the table, not to the options.
        """
        options = {name: getattr(self, name) for name in self.__slots__ if name != "players"}
        return {name: value for name, value in options.items() if value is not None}
