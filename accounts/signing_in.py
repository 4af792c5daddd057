from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import limits
from accounts.models import Player


class LimitedGuesses(ModelBackend):
    """A backend and not a view's check, so that it holds for the admin's door as well."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Player | None:
        if request is None:
            return super().authenticate(request, username, password, **kwargs)
        name = (username or "").lower()
        guesses = {
            limits.WRONG_PASSWORDS: f"{name} {limits.address_of(request)}",
            limits.WRONG_PASSWORDS_ANYWHERE: name,
        }
        for limit, who in guesses.items():
            limit.check(request, who)
        limits.SIGN_INS.spend(request)
        if (player := super().authenticate(request, username, password, **kwargs)) is None:
            for limit, who in guesses.items():
                limit.spend(request, who)
        return player
