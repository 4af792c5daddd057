"""The home page."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from accounts.models import Player, guarded_by
from accounts.signing_in.sessions import current_player, guest_to_ask_about
from games.kinds import kind_of
from games.models import LEVELS, BotLevel, Match, Seat
from games.tables import assigned, invitations, opening
from games.tables.damage import readable
from goboom_site.family.overview import requests_by_child
from tournaments.models import Entrant, Presence, Role


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    """Show the ways to play and the visitor's own games, or to htmx only the games."""
    context: dict[str, object] = {"levels": LEVELS, "level": BotLevel.TIPS}
    if player := current_player(request):
        seats = readable(Seat.objects.held_by(player).unfinished()[:50])
        waiting = [seat for seat in seats if _waits_on(seat.match, player)]
        own_clubs = player.memberships.filter(role__gte=Role.MEMBER).values("club")
        coming = Entrant.objects.filter(
            Q(player=player) | guarded_by(player.pk, path="player__"),
            event__ended_at=None,
            event__club__in=own_clubs,
        ).select_related("event", "player")
        context |= {
            "level": SimpleLazyObject(lambda: opening.last_level(player)),
            "invitations": readable(invitations.invitations_for(player)),
            "waiting_on_you": waiting,
            "childrens_seats": [
                seat for seat in assigned.awaited_seats(player) if seat.player_id != player.pk
            ],
            "seats": [seat for seat in seats if seat not in waiting][:5],
            "entries": coming.exclude(presence__in=[Presence.OUT, Presence.MISSED])[:20],
            "companions": invitations.companions(player),
            "requests": 0 if player.is_guest else requests_by_child(player).total(),
            "guest": guest_to_ask_about(request, player),
        }
    if HtmxDetails(request):
        return render(request, "goboom_site/pages/your_games.html", context)
    return render(request, "goboom_site/pages/home.html", context)


def _waits_on(match: Match, player: Player) -> bool:
    """Return whether the table needs this player: to move, to come back, or to come at all."""
    held = match.held_by(player.pk)
    return any(seat.has_turn or seat.is_away or kind_of(match).awaits(seat) for seat in held)
