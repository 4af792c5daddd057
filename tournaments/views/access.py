"""Finding the club or event that an address names. Outsiders learn nothing about a private one."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.signing_in.sessions import current_player
from accounts.views.onward import onward
from games.display import sharing
from games.live import Viewer
from games.tables.refusals import NotAllowed, Refusal
from tournaments.display.names import Audience
from tournaments.models import Club, Event, Role
from tournaments.models.rights import ONLY

View = Callable[..., HttpResponseBase]

# By the value of a button's `desk` field.
RETURN_ROUTES = {
    "1": "event-desk",
    "wishes": "event-wishes",
    "door": "event-door",
    "byes": "event-byes",
}


def origin_of(request: HttpRequest) -> str:
    """Return the site's origin, for links that other devices will open."""
    return sharing.shareable_origin(Viewer.of(request).origin)


class Visit(NamedTuple):
    """A request to one of a club's pages, with who is asking and their role there."""

    request: HttpRequest
    player: Player | None
    club: Club
    role: Role

    @property
    def audience(self) -> Audience:
        return Audience.of(self.role, is_child=bool(self.player and self.player.is_child))

    @property
    def origin(self) -> str:
        return origin_of(self.request)

    @property
    def data(self) -> Any:
        """What was posted, or None, as a form takes it."""
        return self.request.POST if self.request.method == "POST" else None

    def render(self, template: str, status: int = 200, **context: Any) -> HttpResponseBase:
        context |= {"club": self.club, "role": self.role}
        return render(self.request, template, context, status=status)

    def redirect(self, to: Any, *args: Any, message: str = "") -> HttpResponseBase:
        """Redirect to `next`, or else as Django's `redirect` does, with any message."""
        if message:
            messages.info(self.request, message)
        return redirect(after) if (after := onward(self.request)) else redirect(to, *args)


def turn_child_away(request: HttpRequest, club: Club) -> HttpResponseBase | None:
    """Return the page for a child who is not in this club, with none of its words. Else None."""
    player = current_player(request)
    if player and player.is_child and not club.role_of(player).is_member:
        return render(request, "tournaments/clubs/ask_your_parent.html", status=403)
    return None


def in_club(least: Role = Role.OUTSIDER) -> Callable[[View], View]:
    """Guard a club's view with the least role that may use it.

    The view gets a `Visit` in place of the request and the club's code.
    """

    def find(code: str) -> tuple[Club, list[Event]]:
        return get_object_or_404(Club, code=code), []

    return _guard(find, least)


def at_event(least: Role = Role.OUTSIDER) -> Callable[[View], View]:
    """Guard an event's view with the least role that may use it.

    The view gets a `Visit` and the event.
    """

    def find(code: str) -> tuple[Club, list[Event]]:
        event = get_object_or_404(Event.objects.select_related("club"), code=code)
        return event.club, [event]

    return _guard(find, least)


def event_button(act: Callable[[Visit, Event], str | None]) -> View:
    """Make a POST view that acts on an event, then returns to the page that the button was on.

    `act` may return that page's address.
    """

    @wraps(act)
    def view(visit: Visit, event: Event) -> HttpResponseBase:
        if address := act(visit, event):
            return visit.redirect(address, message=_("Done."))
        if route := RETURN_ROUTES.get(visit.data.get("desk", "")):
            return visit.redirect(route, event.code, message=_("Done."))
        return visit.redirect(event)

    return require_POST(at_event()(view))


def _guard(find: Callable[[str], tuple[Club, list[Event]]], least: Role) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, code: str, **more: Any) -> HttpResponseBase:
            (club, events), player = find(code), current_player(request)
            visit = Visit(request, player, club, club.role_of(player))
            if club.public and (turned_away := turn_child_away(request, club)):
                return turned_away
            if not club.is_seen_by(visit.role) or visit.role < least:
                if request.method == "GET" and not request.user.is_authenticated:
                    return redirect_to_login(request.get_full_path())
                if not club.is_seen_by(visit.role):
                    raise Http404
            try:
                if visit.role < least:
                    raise NotAllowed(str(ONLY[least]))
                return view(visit, *events, **more)
            except (Club.DoesNotExist, Event.DoesNotExist):
                raise Http404 from None
            except Refusal as refusal:
                about = events[0] if events else club
                if onward(request):
                    return visit.redirect(about, message=str(refusal))
                return visit.render(
                    "tournaments/refused.html", refusal.status, reason=str(refusal), about=about
                )

        return guarded

    return decorate
