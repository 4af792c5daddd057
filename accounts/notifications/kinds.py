"""The interface of a kind of news: what it is about, whether it still holds, and its words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from django.db.models import Model, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.avatars import Avatar
from accounts.circles import Circle
from accounts.models import Category, Notification, Player

Subject = TypeVar("Subject", bound=Model)

KINDS: dict[str, "NewsKind[Any]"] = {}


class Button(NamedTuple):
    """An answer in the inbox. With `fields` it posts them to `url`, and without it is a link."""

    words: str
    url: str
    fields: Mapping[str, object] | None = None


class Message(NamedTuple):
    """A piece of news in words, for one reader."""

    title: str
    note: str = ""
    face: Avatar | None = None
    icon: str = "bell"  # in place of a face
    yes: Button | None = None
    noes: Sequence[Button] = ()
    url: str = ""  # what a tap opens, if not the notification's page


class Reading(NamedTuple):
    """A notification, and whom its reader knows."""

    notification: Notification
    circle: Circle

    @property
    def about(self) -> Player:
        """The player to whom it happened, and whom the words call "you"."""
        return self.notification.about


class News(NamedTuple):
    """Something to tell a player. Telling the same kind, subject and occasion again does nothing.

    `sender` is whoever could cause it at will, so that blocks and the limits on floods apply.
    """

    kind: "NewsKind[Any]"
    player: Player
    subject: Model
    occasion: int = 0
    sender: Player | None = None


class NewsKind(ABC, Generic[Subject]):
    """One kind of news. Making an instance lists it in `KINDS`.

    Nothing ever takes news back: `holds` is asked each time it would be shown or sent.
    """

    name: ClassVar[str]  # stored in rows
    category: ClassVar[Category]
    is_urgent: ClassVar[bool] = False  # mailed at once, and not in the digest
    is_for_guardians_only: ClassVar[bool] = False
    is_the_same_for_all: ClassVar[bool] = False  # so a guardian gets one copy, and not one a child
    has_flood_limits: ClassVar[bool] = True  # which are for news with a sender
    supersedes: ClassVar[str] = ""  # a kind whose older news of the same subject it hides

    def __init__(self) -> None:
        KINDS[self.name] = self

    @abstractmethod
    def subjects(self) -> QuerySet[Subject]:
        """Return the rows of which this could be true now, with all that the words need."""

    @abstractmethod
    def page(self, subject: Subject) -> str:
        """Return the address of the page that shows it."""

    def holds(self, subject: Subject, notification: Notification) -> bool:
        """Return whether it is still true, of a row that `subjects` has."""
        return True

    @abstractmethod
    def message(self, subject: Subject, reading: Reading) -> Message:
        """Return the words. Names go through `reading.circle`, and no card is ever named."""

    def guardians_title(self, subject: Subject, reading: Reading) -> str:
        """Return the title of a guardian's copy."""
        words = {"child": reading.about.name, "news": self.message(subject, reading).title}
        # Translators: news for a child, as its guardian reads it. "news" is a whole sentence.
        return _("For %(child)s: %(news)s") % words

    def guardians_url(self, subject: Subject, guardian: Player) -> str:
        """Return what a guardian's copy opens: unless overridden, the inbox, to hand over from."""
        return reverse("inbox")
