"""The interface of a live page, and the viewer for whom it is rendered."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Protocol

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import get_language_from_request

from accounts.signing_in.sessions import current_player, needs_name
from games.live.regions import Page


class Viewer(NamedTuple):
    """Whoever is looking at a live page.

    This is all that pushed HTML may depend on, since there is no request when it is rendered.
    """

    player_id: int | None
    needs_name: bool
    language: str
    origin: str
    zone: str = "UTC"
    is_program: bool = False  # which is given JSON instead
    link: str = ""  # the key of the private link that opened the page, if it has one
    is_child: bool = False

    @classmethod
    def of(cls, request: HttpRequest) -> "Viewer":
        """Return the viewer who made this request."""
        player, origin = current_player(request), f"{request.scheme}://{request.get_host()}"
        language, zone = get_language_from_request(request), timezone.get_current_timezone_name()
        viewer = cls(player.pk if player else None, needs_name(player), language, origin, zone)
        return viewer._replace(is_child=bool(player and player.is_child))


# A `Page` is sent a region at a time, and text whole.
Pages = Mapping[Viewer, Page | str]


class Feed(Protocol):
    """A kind of live page. Each page has a key, and a version that only grows."""

    name: str

    def versions(self, keys: Collection[str]) -> Mapping[str, int]:
        """Return the current version of each page that still exists."""

    def render(self, key: str, viewers: Collection[Viewer]) -> tuple[int, Pages]:
        """Return the version and each viewer's page.

        A viewer who is left out loses the stream.
        """


class Loaded(Protocol):
    """What a page shows, just as it was committed."""

    @property
    def version(self) -> int: ...


class FeedOfLoaded(Feed, Protocol):
    """A feed that can also render a page without loading it again."""

    def render_loaded(self, loaded: Any, viewers: Collection[Viewer]) -> Pages:
        """Return each viewer's page, from what whoever changed the page still holds."""
