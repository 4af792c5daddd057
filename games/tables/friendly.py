"""Tables that a teacher sets for their players, and that are dealt at once."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import engine
from games.models import BotLevel, Kind, Match, Seat, Status
from games.tables import clocks
from games.tables.locking import locked_match
from games.tables.presence import STAND_IN
from games.tables.refusals import StaleRequest
from games.tables.rounds import deal_round
from games.tables.seating import BOT_NAMES

# Long enough to hurry nobody, yet a table that its players have left comes to rest by itself.
TURN_SECONDS = 5 * 60


@transaction.atomic
def deal_to(players: Sequence[Player], options: Mapping[str, Any]) -> Match:
    """Open a private table for these players, with a bot if there is only one, and deal.

    The caller answers for their meeting, so there are no invitations, and no requests to guardians.
    """
    seats = [Seat(player=player) for player in players]
    if len(seats) == 1:
        seats.append(Seat(bot=BotLevel.GENTLE, label=BOT_NAMES[0]))
    chosen = engine.read_rules(options, len(seats)).to_json()
    opened = Match.objects.create(
        kind=Kind.FRIENDLY,
        game=chosen.pop("game"),
        options=chosen,
        size=len(seats),
        turn_seconds=TURN_SECONDS,
        status=Status.PLAYING,
        started_at=timezone.now(),
    )
    for number, seat in enumerate(seats):
        seat.match, seat.number = opened, number
    Seat.objects.bulk_create(seats)
    with locked_match(opened.code) as match:
        deal_round(match)
    return match


def stand_in(code: str, seat_id: int) -> None:
    """Let a bot play a seat until its player comes back."""
    with locked_match(code) as match:
        seat = next((seat for seat in match.seated if seat.pk == seat_id), None)
        if seat is None or match.status != Status.PLAYING:
            raise StaleRequest(_("This game is not being played."))
        if not seat.bot:
            seat.bot, seat.absent_since = STAND_IN, seat.absent_since or timezone.now()
            seat.save(update_fields=["bot", "absent_since"])
            if seat.has_turn or not match.on_clock:  # somebody else's clock must not start again
                clocks.schedule(match)


def seconds_on_turn(match: Match) -> int:
    """Return for how long a person has been on turn, or 0 if nobody is."""
    left = clocks.seconds_left(match)
    return 0 if left is None else max(0, (match.turn_seconds or 0) - left)
