"""Dealt tables of four guests, made in a site's database, which is quicker than its pages."""

import json
import secrets

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from accounts.limits.session_keys import GUEST_KEY
from accounts.models import Player
from games.models import Match, Seat
from games.tables import seating


@transaction.atomic
def new_table() -> tuple[str, list[str | None]]:
    """Deal a long match, and return its address and each guest's session key."""
    guests = Player.objects.bulk_create(
        Player(username=f"guest:{name}", display_name=f"Sample {name[:6]}", is_guest=True)
        for name in [secrets.token_hex(10) for _ in range(4)]
    )
    match = Match.objects.create(
        game="classic", options={"rounds": 48}, size=4, host=guests[0], turn_seconds=3600
    )
    Seat.objects.bulk_create(Seat(match=match, number=n, player=g) for n, g in enumerate(guests))
    seating.start(match.code, match.host)
    return match.get_absolute_url(), [_session_of(guest) for guest in guests]


def print_new_tables(count: int) -> None:
    print(json.dumps(dict(new_table() for _ in range(count))))


def _session_of(guest: Player) -> str | None:
    session = SessionStore()
    session[GUEST_KEY] = guest.pk
    session.create()
    return session.session_key
