"""Personal tokens for the API. Only a hash is kept, so a copy of the database holds none."""

import hashlib
import secrets

from django.utils import timezone

from accounts.models import Player, Token

MOST_TOKENS = 10


def hash_secret(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def new_token(player: Player, name: str) -> str:
    """Store a new token for the player, and return its secret."""
    secret = f"goboom_{secrets.token_hex(20)}"
    player.tokens.create(name=name, secret_hash=hash_secret(secret))
    return secret


def player_for_token(secret: str) -> Player | None:
    """Return the active player who has this token, or None, and note the day of its use."""
    tokens = Token.objects.filter(secret_hash=hash_secret(secret), player__is_active=True)
    token, today = tokens.select_related("player").first(), timezone.now().date()
    if token and token.used_on != today:  # by the day, so that reading seldom writes
        tokens.update(used_on=today)
    return token.player if token else None
