"""A stored match as a `goboom/1` record."""

from typing import Any

from games.engine.records import RoundRecord, write_record
from games.models import Kind, Match


def record_of(match: Match) -> dict[str, Any]:
    """Holds the seed and every pack, so it is only for a match that is over."""
    rounds = [
        RoundRecord(
            dealer=played.dealer,
            pack=played.pack.split(),
            refills=[stock.split() for stock in played.refills],
            moves=[move.text for move in played.moves.all()],
            winners=played.winners,
            scores=played.scores,
        )
        for played in match.rounds.prefetch_related("moves")
    ]
    names, places = [seat.name for seat in match.seated], [seat.place for seat in match.seated]
    shuffler = None if match.kind == Kind.LESSON else match.shuffler  # its deal is arranged
    return write_record(match.rules, names, rounds, places, shuffler, match.leavers, match.ended)
