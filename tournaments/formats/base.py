"""What a format has to say about itself. It is played in rounds, or as a bracket."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from fractions import Fraction
from random import Random
from typing import NamedTuple

from tournaments.formats.brackets import Slot
from tournaments.formats.tables import Draw, PastSeating, Round


class Format:
    """What the form, the pages and the standings ask of every format."""

    name: str  # as stored and as in the API, of 11 characters at most
    title: str
    summary: str
    finale_title = ""  # for a bracket that can follow another format's rounds

    pairs_only = False
    has_rounds = False
    counts_rounds = False  # the organiser says how many rounds there are
    bye_score = Fraction(1)
    keeps_draft_on_correction = False
    all_meet = False  # so whoever is away is drawn all the same, and forfeits
    # It runs for a set time and has no finale. Each table is stored as a round of its own.
    is_timed = False

    single_elimination = False  # the organiser sets `through` and `third_place`
    has_losers_side = False
    one_table = False

    def tie_breaks(self, chosen: Sequence[str]) -> Sequence[str]:
        """Return the tie-breaks that apply, in order, given those that the organiser chose."""
        return chosen


class RoundToSeat(NamedTuple):
    """All that is known when a round is to be seated."""

    players: list[int]  # those to be drawn, in order of lot
    lots: Mapping[int, int]  # for everyone who has taken part
    table_size: int
    rounds_left: int  # with this one, if the format counts its rounds
    played: Sequence[Round]
    past: PastSeating
    planned: list[Draw]  # what `draw` last returned, less the round that was then seated


class RoundsFormat(Format, ABC):
    """Everybody plays round after round, and the standings rank them."""

    has_rounds = counts_rounds = True

    def has_another_round(self, players: Set[int], past: PastSeating, rounds: int) -> bool:
        """Return whether these players have more to play, of the `rounds` that were set."""
        return len(players) > 1 and past.rounds < rounds

    @abstractmethod
    def draw(self, to_seat: RoundToSeat, chance: Random) -> list[Draw]:
        """Return the tables of the next round, then those of any planned to follow it."""


class BracketShape(NamedTuple):
    """All that a bracket's slots depend on."""

    entrants: int
    table_size: int
    through: int
    third_place: bool
    old_bracket: bool


class BracketFormat(Format, ABC):
    """Seeds go into a bracket, and rank by how far they get."""

    @abstractmethod
    def slots(self, shape: BracketShape) -> list[Slot]:
        """Return the bracket's tables, each after those that feed it."""
