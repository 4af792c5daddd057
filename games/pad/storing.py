"""A finished sheet as a match: the same rows as online, without packs or moves."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.engine.rulebook import GAMES
from games.engine.scoring import card_points, gainers
from games.history.results import delete_match, store_results
from games.models import Match, Round, ScoredCard, Seat, Status
from games.pad.sheet import Sheet
from games.tables.assigned import Occupant


@transaction.atomic
def store(
    sheet: Sheet,
    occupants: Sequence[Occupant],
    replacing: Match | None,
    scorekeeper: Player | None = None,
    **setup: Any,
) -> Match:
    """Store a finished sheet as a match, in place of the one that it corrects.

    A corrected match keeps its address and its time. `scorekeeper` answers for the typed names.
    """
    rules, now = sheet.rules, timezone.now()
    if replacing:
        setup["code"], now = replacing.code, replacing.finished_at or now
        delete_match(replacing)
    options = {name: value for name, value in rules.to_json().items() if name != "game"}
    match = Match.objects.create(
        real_cards=True,
        game=rules.game,
        options=options,
        size=rules.players,
        status=Status.FINISHED,
        round_number=len(sheet.deals),
        started_at=now,
        finished_at=now,
        **setup,
    )
    seats = Seat.objects.bulk_create(
        Seat(
            match=match,
            number=number,
            player=occupant.player,
            device_owner=None if occupant.player else scorekeeper,
            label=occupant.label,
            total=sheet.totals[number],
            place=sheet.places[number],
        )
        for number, occupant in enumerate(occupants)
    )
    counts = GAMES[rules.game].counts_points
    rounds = Round.objects.bulk_create(
        Round(
            match=match,
            number=number,
            dealer=(number - 2) % rules.players,
            winners=deal.winners,
            scores=deal.scores,
            held=[hand.points * counts for hand in deal.hands],
            finished_at=now,
        )
        for number, deal in enumerate(sheet.deals, start=1)
    )
    ScoredCard.objects.bulk_create(
        ScoredCard(
            round=played,
            seat=seat,
            card=card,
            points=card_points(rules, card),
            gained_by=gainers(rules, deal.winners, seat.number),
        )
        for played, deal in zip(rounds, sheet.deals, strict=True)
        for seat, hand in zip(seats, deal.hands, strict=True)
        for card in hand.cards
    )
    store_results([match])
    return match
