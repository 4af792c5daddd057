"""Who is asking: the signed-in player, or a guest named in the session."""

import secrets

from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts import limits
from accounts.limits.session_keys import GUEST_KEY
from accounts.models import Player


def current_player(request: HttpRequest) -> Player | None:
    """Return the signed-in player, or else the session's guest, or else None."""
    return request.user if request.user.is_authenticated else current_guest(request)


def current_guest(request: HttpRequest) -> Player | None:
    """Return the guest that the session names, unless they are gone or suspended."""
    pk = request.session.get(GUEST_KEY)
    if pk is None:
        return None
    if not hasattr(request, "_guest"):  # looked up once a request, like `request.user`
        vars(request)["_guest"] = Player.objects.filter(pk=pk, is_active=True).first()
    guest: Player | None = vars(request)["_guest"]
    return guest


def signed_in_adult(request: HttpRequest) -> Player:
    """Return the signed-in player, or raise PermissionDenied for a child, guest or visitor."""
    if not request.user.is_authenticated or request.user.is_child:
        raise PermissionDenied
    return request.user


def needs_name(player: Player | None) -> bool:
    """Return whether others at a table would not know what to call this visitor."""
    return player is None or (player.is_guest and not player.display_name)


def player_or_new_guest(request: HttpRequest, name: str = "") -> Player:
    """Return the current player, and make a guest if there is none.

    A guest who has no name yet takes `name`.
    """
    player = current_player(request)
    if player is None:
        limits.GUESTS.spend(request)
        player = Player.objects.create(
            username=f"guest:{secrets.token_hex(10)}",  # the colon keeps it out of anyone's reach
            display_name=name,
            password=make_password(None),
            is_guest=True,
        )
        request.session[GUEST_KEY], vars(request)["_guest"] = player.pk, player
    elif name and needs_name(player):
        player.display_name = name
        player.save(update_fields=["display_name"])
    return player


def forget_guest(request: HttpRequest) -> None:
    request.session.pop(GUEST_KEY, None)


def player_context(request: HttpRequest) -> dict[str, object]:
    """Give every template `player`, which is looked up only if it is used."""
    return {"player": SimpleLazyObject(lambda: current_player(request))}
