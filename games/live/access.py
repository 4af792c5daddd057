"""Whether whoever opened a stream would still be let in."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player
from accounts.signing_in.sessions import current_player
from games.live.in_list import Among


class Pass(NamedTuple):
    """Signing in or out, a new password and being suspended each make it void."""

    session: str
    player_id: int
    password_hash: str

    @classmethod
    def of(cls, request: HttpRequest) -> "Pass | None":
        player, session = current_player(request), request.session.session_key
        return cls(session, player.pk, player.password) if player and session else None


def void(passes: Collection[Pass]) -> set[Pass]:
    sessions = Session.objects.filter(
        Among("pk", [held.session for held in passes]), expire_date__gt=timezone.now()
    )
    players = Player.objects.filter(
        Among("pk", [held.player_id for held in passes]), is_active=True
    )
    open_sessions = set(sessions.values_list("pk", flat=True))
    hashes = dict(players.values_list("pk", "password"))
    return {
        held
        for held in passes
        if held.session not in open_sessions or hashes.get(held.player_id) != held.password_hash
    }
