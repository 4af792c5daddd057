"""What an organiser changes in the draw ahead of play: byes and seeds."""

from django.http import HttpResponseBase
from django.utils.translation import gettext as _

from games.tables.refusals import Refusal
from tournaments.display.alphabet import alphabetical
from tournaments.display.names import Audience
from tournaments.display.overview import Overview
from tournaments.events import byes, seeds
from tournaments.forms.buttons import IdForm, IdsForm
from tournaments.forms.desk import ByeForm
from tournaments.models import Bye, Event, Role
from tournaments.views.access import Visit, at_event, event_button


@at_event(Role.ORGANISER)
def grant_bye(visit: Visit, event: Event) -> HttpResponseBase:
    """List the byes that have been granted, and grant another."""
    overview = Overview(event, Audience.STAFF)
    coming = range(len(overview.round_numbers) + 1, event.rounds + 1 if event.takes_byes else 0)
    entrants = {name.entrant.pk: name.name for name in alphabetical(overview.entered)}
    form = ByeForm(visit.data, entrants, coming)
    if form.is_valid():
        sent = form.values
        try:
            byes.grant(event.code, visit.player, sent["id"], sent["round"], sent["halves"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return visit.redirect("event-byes", event.code, message=_("The bye is granted."))
    granted = Bye.objects.filter(entrant__event=event)
    return visit.render(
        "tournaments/events/byes.html",
        event=event,
        form=form if coming else None,
        byes=[(bye, overview.names[bye.entrant_id]) for bye in granted],
    )


@event_button
def remove_bye(visit: Visit, event: Event) -> None:
    byes.take_back(event.code, visit.player, bye_id=IdForm.read(visit.request)["id"])


@at_event(Role.ORGANISER)
def swap_seeds(visit: Visit, event: Event) -> HttpResponseBase:
    """List the seeds, and swap two."""
    ticked, refusal = list[int](), ""
    if visit.data is not None:
        try:
            seeds.swap(event.code, visit.player, ticked := IdsForm.read(visit.request)["ids"])
        except Refusal as error:
            refusal = str(error)
        else:
            return visit.redirect("event-seeds", event.code, message=_("The seeds are swapped."))
    order = seeds.seeds_of(event) if seeds.may_swap(event) else []
    names, played = Overview(event, Audience.STAFF).names, seeds.have_played(event)
    return visit.render(
        "tournaments/events/seeds.html",
        event=event,
        seeds=[(seed, names[pk], pk in played) for seed, pk in enumerate(order, start=1)],
        ticked=ticked,
        refusal=refusal,
    )
