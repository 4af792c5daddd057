"""Storing the start and end of a round, and of the match. The caller holds the match's lock."""

from django.utils import timezone

from games import engine, lesson, pace
from games.engine.cards import sorted_hand
from games.engine.scoring import card_points, gainers
from games.models import Ending, Kind, Match, Round, ScoredCard, Seat, Status


def deal_round(match: Match) -> None:
    match.round_number += 1
    if match.kind == Kind.LESSON:
        dealer, pack = lesson.DEALER, lesson.PACK
    else:
        dealer = match.shuffler.dealer(match.rules, match.round_number)
        pack = match.shuffler.pack(match.rules, match.round_number)
    match.rounds.create(number=match.round_number, dealer=dealer, pack=" ".join(pack))
    match.keep(engine.deal(match.rules, dealer, pack))
    pace.schedule(match)


def score_round(match: Match, played: Round) -> None:
    state, seats = match.state, match.seated
    played.winners, played.scores = state.winners, engine.round_scores(state)
    played.finished_at = timezone.now()
    played.save()
    ScoredCard.objects.bulk_create(
        ScoredCard(
            round=played,
            seat=seat,
            card=card,
            points=card_points(state.rules, card),
            gained_by=gainers(state, seat.number),
        )
        for seat in seats
        for card in sorted_hand(state.hands[seat.number])
    )
    for seat, score in zip(seats, played.scores, strict=True):
        seat.total += score
        seat.ready = seat.showing = False
    Seat.objects.bulk_update(seats, ["total", "ready", "showing"])
    if engine.match_is_over(state.rules, match.totals, match.round_number):
        _finish(match)


def cut_short(match: Match, why: Ending) -> None:
    """End the match as it stands. A round under way scores nothing."""
    match.rounds.filter(finished_at=None).update(scores=[0] * match.size)
    match.keep(match.state._replace(turn=None))
    match.ended = why
    _finish(match)


def _finish(match: Match) -> None:
    match.status, match.finished_at = Status.FINISHED, timezone.now()
    pace.schedule(match)
    if match.ended != Ending.ABANDONED:
        places = engine.places(match.state, match.totals, match.leavers)
        for seat, place in zip(match.seated, places, strict=True):
            seat.place = place
        Seat.objects.bulk_update(match.seated, ["place"])
