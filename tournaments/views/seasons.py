from django.db import transaction
from django.db.models import Q
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms.actions import read
from games.tables.refusals import Refusal
from tournaments.display.league import league
from tournaments.forms.buttons import IdsForm, SeasonForm
from tournaments.models import Role, Season, Stage
from tournaments.views.access import Visit, in_club

MOST_SEASONS = 200
EVENTS_OFFERED = 200


@require_safe
@in_club()
def season(visit: Visit, pk: int) -> HttpResponseBase:
    found = get_object_or_404(visit.club.seasons, pk=pk)
    events = list(
        found.events.filter(stage=Stage.FINISHED)
        .order_by("ended_at")
        .only("code", "name", "ended_at", "season")
    )
    lines = []
    for line in league(Q(event__season=found), visit.audience, found.best):
        by_event = {one.event_id: (one.club_points, counts) for one, counts in line.entries}
        lines.append((line, [by_event.get(event.pk) for event in events]))
    return visit.render("tournaments/clubs/season.html", season=found, events=events, lines=lines)


@in_club(Role.ORGANISER)
def edit(visit: Visit, pk: int | None = None) -> HttpResponseBase:
    club = visit.club
    form = SeasonForm(
        visit.data, instance=get_object_or_404(club.seasons, pk=pk) if pk else Season(club=club)
    )
    events = club.events.filter(Q(season=None) | Q(season=pk or 0)).order_by("-pk")[:EVENTS_OFFERED]
    if form.is_valid():
        if not pk and club.seasons.count() >= MOST_SEASONS:
            raise Refusal(_("A club can have %(n)d seasons.") % {"n": MOST_SEASONS})
        ticked, offered = set(read(IdsForm, visit.request)["ids"]), {one.pk for one in events}
        with transaction.atomic():
            saved = form.save()
            club.events.filter(pk__in=offered - ticked).update(season=None)
            club.events.filter(pk__in=offered & ticked).update(season=saved)
        return visit.redirect(saved)
    return visit.render("tournaments/clubs/season_form.html", form=form, events=events)
