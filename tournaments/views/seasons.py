"""A season's league table, and its form."""

from django.db.models import Q
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.clubs import seasons
from tournaments.display.league import league
from tournaments.display.names import ClubNames
from tournaments.forms.buttons import IdsForm
from tournaments.forms.club import SeasonForm
from tournaments.models import Role, Season, Stage
from tournaments.views.access import Visit, in_club

EVENTS_OFFERED = 200


@require_safe
@in_club()
def season(visit: Visit, pk: int) -> HttpResponseBase:
    """Show a season's league table."""
    found = get_object_or_404(visit.club.seasons, pk=pk)
    events = list(
        found.events.filter(stage=Stage.FINISHED)
        .order_by("ended_at")
        .only("code", "name", "ended_at", "season")
    )
    rows = []
    for row in league(Q(event__season=found), ClubNames(visit.club.pk, visit.audience), found.best):
        by_event = {one.event_id: (one.club_points, counts) for one, counts in row.entries}
        rows.append((row, [by_event.get(event.pk) for event in events]))
    return visit.render("tournaments/clubs/season.html", season=found, events=events, rows=rows)


@in_club(Role.ORGANISER)
def edit(visit: Visit, pk: int | None = None) -> HttpResponseBase:
    """Make or change a season, and choose its events."""
    club = visit.club
    form = SeasonForm(
        visit.data, instance=get_object_or_404(club.seasons, pk=pk) if pk else Season(club=club)
    )
    events = club.events.filter(Q(season=None) | Q(season=pk or 0)).order_by("-pk")[:EVENTS_OFFERED]
    if form.is_valid():
        ticked, offered = set(IdsForm.read(visit.request)["ids"]), {one.pk for one in events}
        seasons.save(form.instance, visit.player, offered=offered, ticked=ticked)
        return visit.redirect(form.instance)
    return visit.render("tournaments/clubs/season_form.html", form=form, events=events)


@require_POST
@in_club(Role.ORGANISER)
def delete(visit: Visit, pk: int) -> HttpResponseBase:
    seasons.delete(get_object_or_404(visit.club.seasons, pk=pk), visit.player)
    return visit.redirect(visit.club, message=_("The season is deleted. Its tournaments stay."))
