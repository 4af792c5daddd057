"""Storing a round as it goes, and the end of the match. The caller holds the match's lock."""

from django.utils import timezone

from games import engine
from games.engine.cards import sorted_hand
from games.engine.scoring import card_points, gainers
from games.history.results import store_results
from games.kinds import kind_of
from games.models import Ending, Match, Move, ScoredCard, Seat, Status, statements
from games.tables import clocks


def deal_round(match: Match) -> None:
    """Deal the match's next round, and schedule its first turn."""
    match.round_number += 1
    dealer, pack = kind_of(match).deal(match)
    match.latest_round = match.rounds.create(
        number=match.round_number, dealer=dealer, pack=" ".join(pack)
    )
    match.set_state(engine.deal(match.rules, dealer, pack))
    clocks.schedule(match)


def new_moves(match: Match, stored: int, bot: str = "") -> list[Move]:
    """Return unsaved rows for the round's moves that follow the first `stored`."""
    round_id, seats = match.latest_round.pk, match.seated
    return [
        Move(round_id=round_id, number=number, seat_id=seats[entry[0]].pk, text=entry[1], bot=bot)
        for number, entry in enumerate(match.state.history[stored:], start=stored + 1)
    ]


def store_moves(match: Match, stored: int, bot: str = "") -> None:
    """Save the round's moves that follow the first `stored`, and any new stock.

    `bot` made them, or else each seat's player.
    """
    in_play = match.latest_round
    statements.insert(new_moves(match, stored, bot))
    if len(match.state.refills) > len(in_play.refills):
        in_play.refills = [" ".join(stock) for stock in match.state.refills]
        in_play.save(update_fields=["refills"])


def score_round(match: Match) -> None:
    """Save a finished round's scores and caught cards, and finish the match if it is over."""
    state, seats, played = match.state, match.seated, match.latest_round
    played.winners, played.scores = state.winners, engine.round_scores(state)
    played.finished_at = timezone.now()
    statements.update(played, ["winners", "scores", "finished_at"])
    played.caught_cards = [
        ScoredCard(
            round=played,
            seat=seat,
            card=card,
            points=card_points(state.rules, card),
            gained_by=gainers(state.rules, state.winners, seat.number),
        )
        for seat in seats
        for card in sorted_hand(state.hands[seat.number])
    ]
    statements.insert(played.caught_cards)
    for seat, score in zip(seats, played.scores, strict=True):
        seat.total += score
        seat.ready = bool(seat.player and seat.player.is_bot)  # a program reads no score sheet
        seat.showing = False
        statements.update(seat, ["total", "ready", "showing"])
    if engine.match_is_over(state.rules, match.totals, match.round_number):
        _finish(match)


def cut_short(match: Match, why: Ending) -> None:
    """End the match as it stands. A round under way scores nothing."""
    match.rounds.filter(finished_at=None).update(scores=[0] * match.size)
    match.set_state(match.state._replace(turn=None))
    match.ended = why
    _finish(match)


def close_deserted(match: Match) -> None:
    """End a match that nobody plays any more. If it is rated, whoever stayed longest wins."""
    has_places = match.is_strictly_rated and all(seat.bot for seat in match.seated)
    cut_short(match, Ending.RESIGNED if has_places else Ending.ABANDONED)


def _count_the_away_as_left(match: Match) -> None:
    """Mark whoever is away as having left at the first of the turns that they missed.

    If that leaves nobody, the last to go had no one to play against, and so has not left.
    """
    gone = [seat for seat in match.seated if seat.left_at or seat.is_away]
    for seat in gone:
        seat.left_at = seat.absent_since or seat.left_at or match.finished_at
    if len(gone) == match.size:
        last = match.seated[match.leavers[-1]]
        last.left_at, last.absent_since, last.bot = None, None, ""
    Seat.objects.bulk_update(gone, ["left_at", "absent_since", "bot"])


def _finish(match: Match) -> None:
    match.status, match.finished_at = Status.FINISHED, timezone.now()
    clocks.schedule(match)
    if match.ended != Ending.ABANDONED:
        if match.is_strictly_rated or kind_of(match).away_counts_as_left:
            _count_the_away_as_left(match)
        places = engine.places(match.state, match.totals, match.leavers)
        for seat, place in zip(match.seated, places, strict=True):
            seat.place = place
        Seat.objects.bulk_update(match.seated, ["place"])
    match.unsettled = match.rated or kind_of(match).belongs_to_event
    store_results([match])
    kind_of(match).finished(match)
