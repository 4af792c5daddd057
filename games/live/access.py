"""Whether whoever opened a stream would still be let in."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player
from accounts.signing_in.sessions import current_player
from games.live.in_list import InList


class StreamAccess(NamedTuple):
    """The session and password with which a stream was opened.

    Signing in or out, a new password and being suspended each revoke it.
    """

    session: str
    player_id: int
    password_hash: str

    @classmethod
    def of(cls, request: HttpRequest) -> "StreamAccess | None":
        """Return the request's access, or None for a visitor who is no player."""
        player, session = current_player(request), request.session.session_key
        return cls(session, player.pk, player.password) if player and session else None


def revoked(accesses: Collection[StreamAccess]) -> set[StreamAccess]:
    """Return those of these accesses that no longer hold, in two queries."""
    sessions = Session.objects.filter(
        InList("pk", [access.session for access in accesses]), expire_date__gt=timezone.now()
    )
    players = Player.objects.filter(
        InList("pk", [access.player_id for access in accesses]), is_active=True
    )
    open_sessions = set(sessions.values_list("pk", flat=True))
    hashes = dict(players.values_list("pk", "password"))
    return {
        access
        for access in accesses
        if access.session not in open_sessions
        or hashes.get(access.player_id) != access.password_hash
    }
