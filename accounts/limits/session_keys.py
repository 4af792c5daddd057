"""Who a session names, without a look at the database."""

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest

GUEST_KEY = "guest"


def named_in(request: HttpRequest) -> object:
    return request.session.get(SESSION_KEY) or request.session.get(GUEST_KEY)
