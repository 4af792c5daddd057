"""The secrets in the QR codes of sign-in cards. Only a hash is kept, as of a token."""

from django.urls import reverse

from accounts.models import CardKey, Player
from accounts.signing_in.tokens import hash_secret


def store(player: Player, secret: str) -> None:
    """Let a secret sign a player in until their password changes, in place of any earlier one."""
    values = {"secret_hash": hash_secret(secret), "password": player.password}
    CardKey.objects.update_or_create(player=player, defaults=values)


def path_with(secret: str) -> str:
    """Return the path for a QR code. The secret is its fragment, which browsers send nowhere."""
    return reverse("card", fragment=secret)


def player_for_card(secret: str) -> Player | None:
    """Return whose card has this secret, if it still works."""
    keys = CardKey.objects.working().filter(secret_hash=hash_secret(secret))
    key = keys.select_related("player").first()
    return key.player if key else None
