"""The site's side of the fair shuffle: sealing a seed before a table's first player adds to it."""

import secrets

from django.utils.crypto import salted_hmac

from games.engine.shuffle import seal_of

# Pages that are open during an upgrade hold tickets made with this, so it must never change.
SALT = "games.luck"


def sealed_seed() -> dict[str, str]:
    """Return a new seal for a page that can make a table, and a ticket that stands for its seed."""
    ticket = secrets.token_hex(16)
    return {"ticket": ticket, "seal": seal_of(seed_for(ticket))}


def seed_for(ticket: str) -> str:
    """Derive a ticket's seed, so that showing a page stores nothing."""
    return salted_hmac(SALT, ticket, algorithm="sha256").hexdigest()
