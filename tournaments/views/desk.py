"""The organiser's pages."""

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models import Seat, Status
from games.refusals import OutOfStep, Refusal
from tournaments import forms, organising, results, running
from tournaments.display.board import Board
from tournaments.event_form import EventForm
from tournaments.models import Event, Outcome, Presence, Role, Stage
from tournaments.views.access import Visit, at_event, in_club


@in_club(Role.ORGANISER)
def new_event(visit: Visit) -> HttpResponseBase:
    form = EventForm(visit.data)
    if form.is_valid():
        try:
            return visit.back(organising.create(visit.club, visit.player, **form.settings))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return visit.render("event/form", form=form)


@at_event(Role.ORGANISER)
def edit(visit: Visit, event: Event) -> HttpResponseBase:
    if event.stage != Stage.OPEN:
        raise OutOfStep(_("The settings are fixed once a tournament has started."))
    form = EventForm(visit.data, Event.objects.get(pk=event.pk))
    if form.is_valid():
        try:
            return visit.back(organising.edit(event.code, visit.player, **form.settings))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return visit.render("event/form", form=form, event=event)


@require_safe
@at_event(Role.SCORER)
def desk(visit: Visit, event: Event) -> HttpResponseBase:
    board = Board(event, insider=True)
    names, seeding = (
        list(board.names.values()),
        event.stage == Stage.OPEN and not event.setup.has_rounds,
    )
    if seeding and event.seeding != "lot":
        names = [board.names[one.pk] for one in running.seeded(event, [n.entrant for n in names])]
    entered = event.entrants.exclude(presence=Presence.MISSED).exclude(player=None).values("player")
    others = visit.club.members.filter(role__gte=Role.MEMBER).exclude(player__in=entered)
    pending = board.tables().filter(outcome=Outcome.PENDING) if event.is_under_way else []
    words = _("Round %(round)d, table %(table)d")
    return visit.render(
        "event/desk",
        event=event,
        url=event.get_absolute_url(),
        names=names,
        by_hand=seeding and event.seeding == "hand",
        others=sorted((one.player for one in others.select_related("player")), key=str),
        tables=[board.card(words % {"round": t.round, "table": t.number}, t) for t in pending],
        awaited=_awaited(event),
        reason=forms.ReasonForm(),
        bots=forms.BotsForm(),
        minutes=forms.MinutesForm(),
        rounds=forms.RoundsForm(initial={"rounds": event.rounds}),
    )


def _awaited(event: Event) -> set[int]:
    waiting = event.tables.filter(match__status=Status.WAITING).values("match")
    late = Seat.objects.filter(match__in=waiting, ready=False).values("player")
    return set(event.entrants.filter(player__in=late).values_list("pk", flat=True))


@at_event(Role.SCORER)
def award(visit: Visit, event: Event, pk: int) -> HttpResponseBase:
    table = get_object_or_404(event.tables, pk=pk)
    if table.outcome:
        raise OutOfStep(_("That table already has its result."))
    form = forms.AwardForm(visit.data, list(table.chairs.all()), Board(event, insider=True).names)
    if form.is_valid():
        try:
            results.award(event.code, visit.player, pk, form.places, form.cleaned_data["reason"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return visit.back("event-desk", event.code, saying=_("The result is awarded."))
    return visit.render("event/award", event=event, table=table, form=form)
