"""Writing a match as a record."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.engine.cards import Card, Move
from games.engine.rules import Rules
from games.engine.shuffle import Shuffler, seal_of

FORMAT = "goboom/1"


class RoundRecord(NamedTuple):
    """One round of a record: its deal, its moves and its result."""

    dealer: int
    pack: Sequence[Card]
    refills: Sequence[Sequence[Card]]
    moves: Sequence[Move]
    winners: Sequence[int]
    scores: Sequence[int]

    def to_json(self) -> dict[str, Any]:
        """Return the round as a record has it, with cards and moves joined by spaces."""
        refills = {"refills": [" ".join(stock) for stock in self.refills]} if self.refills else {}
        return {
            "dealer": self.dealer,
            "pack": " ".join(self.pack),
            **refills,
            "moves": " ".join(self.moves),
            "winners": list(self.winners),
            "scores": list(self.scores),
        }


def write_record(
    rules: Rules,
    players: Sequence[str],
    rounds: Sequence[RoundRecord],
    places: Sequence[int | None],
    shuffler: Shuffler | None = None,
    left: Sequence[int] = (),
    ended: str = "",
) -> dict[str, Any]:
    """Return a match's record, ready to be written as JSON.

    `left` lists the seats that left, in order, and `ended` says why the match was cut short. With
    `shuffler` the record gives the seed, so that every deal can be checked.
    """
    record = {
        "format": FORMAT,
        "rules": rules.to_json(),
        "players": list(players),
        "rounds": [played.to_json() for played in rounds],
        "totals": [sum(played.scores[seat] for played in rounds) for seat in range(rules.players)],
        "places": list(places),
    }
    if left:
        record["left"] = list(left)
    if ended:
        record["ended"] = ended
    if ended == "abandoned":
        del record["places"]
    if shuffler:
        record["shuffle"] = {
            "seal": seal_of(shuffler.seed),
            "seed": shuffler.seed,
            "contributions": shuffler.contributions,
        }
    return record
