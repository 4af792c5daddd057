"""Looking back at a match: its scores, its replay and its record."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from accounts import limits
from games.display.replay import replay_table
from games.display.sheet import all_sheets, in_order_of_place, score_race
from games.history.records import as_line, record_of
from games.history.replay import BadPosition, Position
from games.live import Viewer
from games.models import Match, Pad, Seat, Status, with_seats
from games.views.table import show


def _seen(request: HttpRequest, code: str) -> tuple[Match, Seat | None]:
    """The match as this visitor may know it, and their seat."""
    viewer = Viewer.of(request).player_id
    matches = Match.objects.prefetch_related(with_seats("", "rating_change"))
    match = get_object_or_404(matches, code=code).seen_by(viewer)
    return match, match.seat_of(viewer)


@require_safe
@never_cache
def scores(request: HttpRequest, code: str) -> HttpResponse:
    match, me = _seen(request, code)
    if match.status == Status.VOID:
        return redirect(match)
    sheets = all_sheets(match)
    context = {
        "match": match,
        "me": me,
        "pad": match.real_cards
        and Pad.objects.filter(match=match, scorekeeper=Viewer.of(request).player_id or 0).first(),
        "standings": in_order_of_place(match),
        "sheets": sheets,
        "race": score_race(match, sheets) if sheets and match.keeps_score else None,
    }
    return render(request, "games/history/scores.html", context)


@require_safe
@never_cache
def replay(request: HttpRequest, code: str) -> HttpResponse:
    match, me = _seen(request, code)
    if match.status != Status.FINISHED or match.real_cards:
        notice = _("The replay shows every card, so it has to wait until the match is over.")
        return show(request, match, notice, status=409)
    own, notice = me.number if me else 0, ""
    try:
        context = replay_table(match, Position.read(request.GET, match, own))
    except BadPosition as error:
        context, notice = replay_table(match, Position(seat=own)), str(error)
    template = (
        "games/history/replay/table.html"
        if HtmxDetails(request)
        else "games/history/replay/page.html"
    )
    return render(request, template, context | {"notice": notice}, status=404 if notice else 200)


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> HttpResponse:
    match, _me = _seen(request, code)
    if match.status != Status.FINISHED or match.real_cards:
        notice = _("The record shows every card, so it has to wait until the match is over.")
        return show(request, match, notice, status=409)
    limits.EXPORTS.spend(request)
    headers = {"Content-Disposition": f'attachment; filename="goboom-{match.code}.json"'}
    return HttpResponse(as_line(record_of(match)), content_type="application/json", headers=headers)
