"""Players, and what belongs to an account: blocks, reports, API tokens and the owner's link."""

from accounts.models.block import Block
from accounts.models.owner_link import OwnerLink
from accounts.models.player import (
    USERNAME_TAKEN,
    Player,
    PlayerManager,
    public_profile,
    saves_shown_field,
)
from accounts.models.preferences import BOOLEAN_PREFERENCES, published_name
from accounts.models.report import Report
from accounts.models.token import Token

__all__ = [
    "BOOLEAN_PREFERENCES",
    "USERNAME_TAKEN",
    "Block",
    "OwnerLink",
    "Player",
    "PlayerManager",  # released migrations import it from here
    "Report",
    "Token",
    "public_profile",
    "published_name",
    "saves_shown_field",
]
