"""The organiser's pages."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_safe
from django_htmx.middleware import HtmxDetails

from accounts import limits
from games import live
from games.tables.refusals import Refusal, StaleRequest
from tournaments.display.desk import Desk, not_entered
from tournaments.display.names import Audience
from tournaments.display.overview import Overview
from tournaments.display.room.desk import desk_feed
from tournaments.events import organising, results
from tournaments.events.modes import mode_of
from tournaments.forms.desk import BotsForm, DaysForm, MinutesForm, ReasonForm, RoundsForm
from tournaments.forms.event import EventForm
from tournaments.forms.results import AwardForm
from tournaments.models import Event, Role, Stage
from tournaments.views.access import Visit, at_event


@at_event(Role.ORGANISER)
def edit(visit: Visit, event: Event) -> HttpResponseBase:
    if event.stage != Stage.OPEN:
        raise StaleRequest(_("The settings are fixed once a tournament has started."))
    form = EventForm(visit.data, visit.club, Event.objects.get(pk=event.pk))
    if form.is_valid():
        limits.CLUB_NEWS.spend(visit.request)
        try:
            return visit.redirect(organising.edit(event.code, visit.player, **form.settings))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return visit.render("tournaments/events/form.html", form=form, event=event)


@require_safe
@at_event(Role.SCORER)
def desk(visit: Visit, event: Event) -> HttpResponseBase:
    """Show the organiser's desk, or to HTMX only its live part."""
    mode, viewer = mode_of(event), live.Viewer.of(visit.request)
    html = desk_feed.html_for(event, viewer) if desk_feed.name in mode.feeds else ""
    if HtmxDetails(visit.request):
        return HttpResponse(html)
    lists, asked = Desk(event), visit.request.GET
    return visit.render(
        mode.desk_template,
        event=event,
        mode=mode,
        desk=lists,
        page=lists.page_of_names(asked.get("q", "")[:100], asked.get("page")),
        not_entered=not_entered(event),
        live=html,
        reason=ReasonForm(),
        bots=BotsForm(),
        minutes=MinutesForm(),
        days=DaysForm(),
        rounds=RoundsForm(initial={"rounds": event.rounds}),
    )


@require_GET
@at_event(Role.SCORER)
def stream(visit: Visit, event: Event) -> HttpResponseBase:
    return live.watch(visit.request, desk_feed, event.code, live.Viewer.of(visit.request))


@at_event(Role.SCORER)
def award(visit: Visit, event: Event, pk: int) -> HttpResponseBase:
    """Stop a table and give it places."""
    table = get_object_or_404(event.tables, pk=pk, published=True)
    if table.outcome:
        raise StaleRequest(_("That table already has its result."))
    form = AwardForm(
        visit.data, list(table.assignments.all()), Overview(event, Audience.STAFF).names
    )
    if form.is_valid():
        try:
            results.award(
                event.code,
                visit.player,
                table_id=pk,
                places=form.places,
                reason=form.values["reason"],
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return visit.redirect("event-desk", event.code, message=_("The result is awarded."))
    return visit.render("tournaments/events/award.html", event=event, table=table, form=form)
