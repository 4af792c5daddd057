"""Storing the start and the end of a round. The caller holds the match's lock."""

from django.utils import timezone

from games import engine, pace
from games.engine.cards import sorted_hand
from games.engine.scoring import card_points, gainers
from games.models import Match, Round, ScoredCard, Seat, Status


def deal_round(match: Match) -> None:
    match.round_number += 1
    shuffler = match.shuffler
    dealer = shuffler.dealer(match.rules, match.round_number)
    pack = shuffler.pack(match.rules, match.round_number)
    match.rounds.create(number=match.round_number, dealer=dealer, pack=" ".join(pack))
    match.keep(engine.deal(match.rules, dealer, pack))
    match.due_at = pace.next_step_due(match)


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
        seat.ready = False
    if engine.match_is_over(state.rules, match.totals, match.round_number):
        match.status, match.finished_at = Status.FINISHED, played.finished_at
        for seat, place in zip(seats, engine.places(state, match.totals), strict=True):
            seat.place = place
    Seat.objects.bulk_update(seats, ["total", "ready", "place"])
