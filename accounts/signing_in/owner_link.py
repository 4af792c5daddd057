"""The one-time link that gives a new site its owner, so that no stock account is needed."""

import secrets

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import OwnerLink, Player
from accounts.signing_in.tokens import hash_secret


def new_owner_link() -> str | None:
    """Return a new path that makes an owner, or None once the site has one.

    Any earlier link stops working.
    """
    OwnerLink.objects.all().delete()
    if _has_owner():
        return None
    token = secrets.token_hex(16)
    OwnerLink.objects.create(token_hash=hash_secret(token))
    return reverse("owner", args=[token])


def unused_link(token: str) -> QuerySet[OwnerLink]:
    """Return the link with this token, as a queryset that is empty once the site has an owner."""
    links = OwnerLink.objects.filter(token_hash=hash_secret(token))
    return links.none() if _has_owner() else links


def _has_owner() -> bool:
    return Player.objects.filter(is_superuser=True, is_active=True).exists()
