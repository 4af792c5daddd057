"""A guest who signs up, or signs in, keeps their matches."""

from typing import Any

from django.http import HttpRequest

from accounts.guests import current_guest, forget_guest
from accounts.models import Player
from games.seating import hand_over


def adopt_guest(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    guest = current_guest(request)
    if guest is None:
        return
    for code in guest.seats.values_list("match__code", flat=True):
        hand_over(code, guest, user)
    forget_guest(request)
    if not guest.seats.exists():
        guest.delete()
