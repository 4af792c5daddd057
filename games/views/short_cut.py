"""A short cut for a page's move, past the middleware that an empty answer has no use for."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from django import db
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CsrfViewMiddleware
from django.urls import is_valid_path

from accounts import limits
from accounts.models import Player
from games.models import Match
from games.tables.play import make_move
from games.tables.refusals import Refusal
from games.views.actions import wants_no_table, watcher_id

View = Callable[[HttpRequest], HttpResponseBase]

_route = lru_cache(256)(is_valid_path)


def move_middleware(get_response: View) -> View:
    """Make the move of a player who has the table's stream open here, and answer 204.

    It refuses nothing. A move that fails goes on to the view, which tries it again and says why.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        route = request.method == "POST" and wants_no_table(request) and _route(request.path_info)
        if route and route.url_name == "table-move":
            request.resolver_match = route
            with suppress(Refusal, limits.TooMany, Match.DoesNotExist, db.Error):
                if _make_move(request, route.func, route.kwargs["code"]):
                    return HttpResponse(status=204)
        return get_response(request)

    return middleware


def _make_move(request: HttpRequest, view: View, code: str) -> bool:
    player_id, version = watcher_id(request, code), request.POST.get("version", "")
    is_readable = version.isdecimal() and len(version) <= 10
    if not (player_id and is_readable) or _csrf.process_view(request, view, (), {}):
        return False
    request.get_host()  # which raises for a name that is not the site's
    limits.MOVES.check(request, player_id)
    make_move(code, request.POST.get("move", ""), int(version), Player(pk=player_id))
    with suppress(limits.TooMany):  # only now, or the view would count a refused move again
        limits.MOVES.spend(request, player_id)
    return True


class _CsrfCheck(CsrfViewMiddleware):
    """Django's own check, without its page of refusal."""

    def _reject(self, request: HttpRequest, reason: str) -> HttpResponse:
        return HttpResponse(status=403)


_csrf = _CsrfCheck(lambda request: HttpResponse())
