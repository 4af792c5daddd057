"""A season's league table, and its form."""

from django.db.models import Q
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.clubs import seasons
from tournaments.display.league import league_page
from tournaments.forms.buttons import IdsForm
from tournaments.forms.club import SeasonForm
from tournaments.models import Role, Season
from tournaments.views.access import Visit, in_club

EVENTS_OFFERED = 200


@require_safe
@in_club()
def season(visit: Visit, pk: int | None = None) -> HttpResponseBase:
    """Show a season's league table, or without one the club's leaderboard for all time."""
    found = None if pk is None else get_object_or_404(visit.club.seasons, pk=pk)
    context = league_page(visit.club, found, visit.audience, visit.request.GET.get("page"))
    return visit.render("tournaments/clubs/season.html", **context)


@in_club(Role.ORGANISER)
def edit(visit: Visit, pk: int | None = None) -> HttpResponseBase:
    """Make or change a season, and choose its events."""
    club = visit.club
    form = SeasonForm(
        visit.data, instance=get_object_or_404(club.seasons, pk=pk) if pk else Season(club=club)
    )
    free = club.events.filter(Q(season=None, final_of=None) | Q(season=pk or 0))
    # A series' coming dates go with their series.
    events = free.filter(Q(series=None) | ~Q(started_at=None)).order_by("-pk")[:EVENTS_OFFERED]
    if form.is_valid():
        seasons.save(
            form.instance,
            visit.player,
            offered={one.pk for one in events},
            ticked=set(IdsForm.read(visit.request)["ids"]),
            series=set(form.cleaned_data["series"]),
        )
        return visit.redirect(form.instance)
    series = [one for one in club.series.select_related("season") if one.next_date]
    return visit.render(
        "tournaments/clubs/season_form.html", form=form, events=events, series=series
    )


@require_POST
@in_club(Role.ORGANISER)
def delete(visit: Visit, pk: int) -> HttpResponseBase:
    seasons.delete(get_object_or_404(visit.club.seasons, pk=pk), visit.player)
    return visit.redirect(visit.club, message=_("The season is deleted. Its tournaments stay."))
