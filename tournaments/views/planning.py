"""Making an event or a series, and looking after a series' dates."""

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from games.tables.refusals import Refusal
from tournaments.clubs import series as club_series
from tournaments.clubs.series_dates import LeavesDatesOver
from tournaments.display.series import series_page
from tournaments.events import organising
from tournaments.forms.event import EventForm
from tournaments.forms.series import RepeatingEventForm, SeriesForm
from tournaments.models import Event, Role
from tournaments.models.club import TITLE_LENGTH
from tournaments.views.access import Visit, event_button, in_club

FORM = "tournaments/events/form.html"


@in_club(Role.ORGANISER)
def new_event(visit: Visit) -> HttpResponseBase:
    """Make an event or a series, starting from the settings of the one in `?like=` if any."""
    club = visit.club
    like = club.events.filter(code=visit.request.GET.get("like", "").replace("\0", "")).first()
    if like:
        like.pk = like.starts_at = None
    form = RepeatingEventForm(visit.data, club, like)
    if form.is_valid():
        limits.CLUB_NEWS.spend(visit.request)
        try:
            if form.cleaned_data["repeat"]:
                return visit.redirect(club_series.create(club, visit.player, **form.series_fields))
            return visit.redirect(organising.create(club, visit.player, **form.settings))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return visit.render(FORM, form=form)


@in_club(Role.ORGANISER)
def new_final(visit: Visit, pk: int) -> HttpResponseBase:
    """Make a season's final, and go on to choose who qualifies."""
    season = get_object_or_404(visit.club.seasons, pk=pk)
    if planned := season.finals.filter(ended_at=None).first():  # as after going back
        return visit.redirect(planned, message=_("This season has a final already."))
    if like := season.events.order_by("pk").last():  # for how and where it is held
        like.pk = like.starts_at = like.season = None
    form = EventForm(visit.data, visit.club, like)
    name = _("%(season)s: the final") % {"season": season.name}
    form.initial.update(name=name[:TITLE_LENGTH], format="knockout", table_size=2, description="")
    if form.is_valid():
        try:
            event = organising.create(visit.club, visit.player, final_of=season, **form.settings)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return visit.redirect("event-qualify", event.code)
    return visit.render(FORM, form=form, final_of=season)


@require_safe
@in_club()
def series(visit: Visit, pk: int) -> HttpResponseBase:
    found = get_object_or_404(visit.club.series, pk=pk)
    context = series_page(found, visit.player, visit.role)
    return visit.render("tournaments/clubs/series.html", **context)


@in_club(Role.ORGANISER)
def edit_series(visit: Visit, pk: int) -> HttpResponseBase:
    found = get_object_or_404(visit.club.series, pk=pk)
    asks = False
    with timezone.override(visit.club.zone):
        form = SeriesForm(visit.data, found)
        if form.is_valid():
            limits.CLUB_NEWS.spend(visit.request)
            choices = {name: form.cleaned_data[name] for name in ("seen", "leftovers")}
            try:
                club_series.edit(found, visit.player, **choices, **form.series_fields)
            except Refusal as refusal:
                form.add_error(None, str(refusal))
                asks = isinstance(refusal, LeavesDatesOver)
            else:
                return visit.redirect(found, message=_("Saved."))
        return visit.render(FORM, form=form, series=found, asks_about_leftovers=asks)


@require_POST
@in_club(Role.ORGANISER)
def end_series(visit: Visit, pk: int) -> HttpResponseBase:
    found = get_object_or_404(visit.club.series, pk=pk)
    club_series.end(found, visit.player)
    return visit.redirect(found)


@event_button
def put_back(visit: Visit, event: Event) -> None:
    limits.CLUB_NEWS.spend(visit.request)
    organising.put_back(event.code, visit.player)
