"""Players, and what belongs to an account: blocks, reports, API tokens and the owner's link."""

from accounts.models.player import (
    BOOLEAN_PREFERENCES,
    USERNAME_TAKEN,
    Block,
    OwnerLink,
    Player,
    PlayerManager,
    Report,
    Token,
    public_profile,
    published_name,
)

__all__ = [
    "BOOLEAN_PREFERENCES",
    "USERNAME_TAKEN",
    "Block",
    "OwnerLink",
    "Player",
    "PlayerManager",
    "Report",
    "Token",
    "public_profile",
    "published_name",
]
