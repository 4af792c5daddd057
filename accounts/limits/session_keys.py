"""Who a session names, without a look at the database."""

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest

GUEST_KEY = "guest"


def session_player_id(request: HttpRequest) -> object:
    """Return the id of the session's player or guest, or None."""
    return request.session.get(SESSION_KEY) or request.session.get(GUEST_KEY)
