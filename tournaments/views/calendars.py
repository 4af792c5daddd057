"""Calendars: of one event, of a public club, and a player's private one with its page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.signing_in.sessions import current_player, signed_in_adult
from games.views.lobby import not_for_children
from tournaments.clubs import calendar_links
from tournaments.display import calendar
from tournaments.models import CalendarLink, Event
from tournaments.views.access import Visit, at_event, in_club, origin_of


def _sent(text: str) -> HttpResponse:
    return HttpResponse(text, content_type="text/calendar; charset=utf-8")


@require_safe
@at_event()
def of_event(visit: Visit, event: Event) -> HttpResponseBase:
    if event.starts_at is None:
        raise Http404
    response = _sent(calendar.of_event(event, visit.origin, member=visit.role.is_member))
    response["Content-Disposition"] = 'attachment; filename="goboom-tournament.ics"'
    return response


@require_safe
@in_club()
def of_club(visit: Visit) -> HttpResponseBase:
    """Send a public club's calendar, which is the same whoever asks."""
    if not visit.club.public:
        raise Http404
    limits.CALENDARS.spend(visit.request)
    return _sent(calendar.of_club(visit.club, visit.origin))


@require_safe
@never_cache
def of_player(request: HttpRequest, key: str) -> HttpResponseBase:
    """Send a player's calendar to whoever has its address, but for a child."""
    limits.CALENDARS.spend(request)
    if (asker := current_player(request)) and asker.is_child:  # to whom its clubs may be strangers
        raise Http404
    links = CalendarLink.objects.filter(player__is_active=True, player__parent=None)
    link = get_object_or_404(links.select_related("player"), key=key)
    return _sent(calendar.of_player(link.player, origin_of(request)))


@require_safe
@in_club()
def subscribe_to_club(visit: Visit) -> HttpResponseBase:
    if not visit.club.public:
        raise Http404
    address = visit.origin + reverse("club-calendar", args=[visit.club.code])
    return visit.render("tournaments/calendars/club.html", address=address)


@never_cache
@login_required
@not_for_children
def subscribe(request: HttpRequest) -> HttpResponseBase:
    """Show the address of the player's calendar, and make, replace or revoke it."""
    player = signed_in_adult(request)
    if request.method == "POST":
        if "replace" in request.POST:
            calendar_links.replace(player)
            messages.info(request, _("This is the new address. The old one no longer works."))
        elif "revoke" in request.POST:
            calendar_links.revoke(player)
            messages.info(request, _("The address no longer works."))
        else:
            calendar_links.make(player)
        return redirect("my-calendar")
    link = CalendarLink.objects.filter(player=player).first()
    address = link and origin_of(request) + link.get_absolute_url()
    return render(request, "tournaments/calendars/own.html", {"address": address})
