"""Players, and what belongs to an account: friends, blocks, contacts, news, tokens and links."""

from accounts.models.block import Block
from accounts.models.card_key import CardKey
from accounts.models.contact import Answer, Contact, GuardianLink
from accounts.models.friendship import Friendship
from accounts.models.notification import Delivery, Notification, SendingHold
from accounts.models.notification_settings import (
    Category,
    GuardianChoice,
    MailState,
    MailTrouble,
    NotificationSettings,
)
from accounts.models.owner_link import OwnerLink
from accounts.models.player import (
    USERNAME_TAKEN,
    Player,
    PlayerManager,
    guarded_by,
    public_profile,
    saves_shown_field,
    shown_name_key,
)
from accounts.models.preferences import BOOLEAN_PREFERENCES, published_name
from accounts.models.push import PushKey, PushSubscription
from accounts.models.report import Report
from accounts.models.token import Token

__all__ = [
    "BOOLEAN_PREFERENCES",
    "USERNAME_TAKEN",
    "Answer",
    "Block",
    "CardKey",
    "Category",
    "Contact",
    "Delivery",
    "Friendship",
    "GuardianChoice",
    "GuardianLink",
    "MailState",
    "MailTrouble",
    "Notification",
    "NotificationSettings",
    "OwnerLink",
    "Player",
    "PlayerManager",  # released migrations import it from here
    "PushKey",
    "PushSubscription",
    "Report",
    "SendingHold",
    "Token",
    "guarded_by",
    "public_profile",
    "published_name",
    "saves_shown_field",
    "shown_name_key",
]
