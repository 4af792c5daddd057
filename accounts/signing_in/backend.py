"""The authentication backend."""

from typing import Any
from unicodedata import normalize

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import limits
from accounts.models import Player
from accounts.signing_in.tokens import hash_secret


# Sessions store this as `accounts.signing_in.LimitedGuesses`, so it keeps that path.
class LimitedGuesses(ModelBackend):
    """Checks a password, and raises TooMany after too many wrong ones.

    It is a backend and not a view's check, so that it holds for the admin's door as well.
    """

    def user_can_authenticate(self, user: object) -> bool:
        """Let a suspended player's right password pass, so that the form can say what is wrong."""
        return True

    def get_user(self, user_id: int) -> Player | None:
        return Player.objects.filter(pk=user_id, is_active=True).first()

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Player | None:
        if request is None:
            return super().authenticate(request, username, password, **kwargs)
        name = _key_of(username or "")
        guesses = {
            limits.WRONG_PASSWORDS: f"{name} {limits.client_address(request)}",
            limits.WRONG_PASSWORDS_ANYWHERE: name,
        }
        for limit, who in guesses.items():
            limit.check(request, who)
        limits.SIGN_INS.spend(request)
        if (player := super().authenticate(request, username, password, **kwargs)) is None:
            for limit, who in guesses.items():
                limit.spend(request, who)
        return player


def _key_of(username: str) -> str:
    """Return the key under which a username's wrong passwords are counted.

    It is hashed, since it may be of any length, or a password typed in the wrong box. The
    account's password is part of it, so that setting a new one lifts a lockout in every process.
    """
    # PostgreSQL takes a dotted capital I for an i, and such spellings must share one count.
    # Cut first, since the time to normalise a run of accents grows with the square of its length.
    letters = normalize("NFKD", username[:200]).encode("ascii", "ignore").decode().lower()
    stored = Player.objects.named(letters).values_list("password", flat=True).first()
    return hash_secret(f"{letters} {stored}")
