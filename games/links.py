"""Addresses that somebody on another device can open."""

from urllib.parse import urlsplit

from django.conf import settings

LOOPBACK = {"localhost", "127.0.0.1", "::1"}


def only_here(origin: str) -> bool:
    return urlsplit(origin).hostname in LOOPBACK


def for_sharing(origin: str) -> str:
    """The viewer's own origin, unless that is this computer's name for itself."""
    shared: str = settings.SHARED_ORIGIN
    return shared if shared and only_here(origin) else origin
