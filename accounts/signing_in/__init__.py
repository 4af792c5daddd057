"""Finding out who is asking: by password, session, API token or the owner's link."""

# Every signed-in session stores this path, `accounts.signing_in.LimitedGuesses`.
from accounts.signing_in.backend import LimitedGuesses

__all__ = ["LimitedGuesses"]
