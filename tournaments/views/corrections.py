"""Correcting a result, or undoing a correction: always by way of a preview."""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.pad.forms import SlipForm
from games.tables.refusals import Refusal
from tournaments.display.names import Audience, named_changes
from tournaments.display.overview import Overview, table_title
from tournaments.display.shared import recount_effect
from tournaments.events import corrections, recount
from tournaments.events.corrections import APPLY, KEEP, PREVIEW, VOID, CorrectionEffect
from tournaments.events.room import scores
from tournaments.forms.buttons import IdForm
from tournaments.forms.results import AwardForm, CorrectionForm
from tournaments.models import Event, EventTable, Outcome, Role
from tournaments.views.access import Visit, at_event

PER_PAGE = 120


def _table(event: Event, pk: int) -> EventTable:
    return get_object_or_404(event.tables.exclude(outcome__in=["", Outcome.BYE]), pk=pk)


@require_safe
@at_event(Role.ORGANISER)
def choose(visit: Visit, event: Event) -> HttpResponseBase:
    """List the tables whose result can be corrected."""
    overview = Overview(event, Audience.STAFF)
    over = overview.tables().exclude(outcome__in=["", Outcome.BYE])
    page = Paginator(over, PER_PAGE).get_page(visit.request.GET.get("page"))
    tiles = [overview.tile(table_title(table), table) for table in page]
    return visit.render("tournaments/events/tables.html", event=event, tiles=tiles, page=page)


@at_event(Role.ORGANISER)
def correct(visit: Visit, event: Event, pk: int) -> HttpResponseBase:
    """Show the form for a table's new result, preview its effect, and apply it."""
    table, overview = _table(event, pk), Overview(event, Audience.STAFF)
    why, context = CorrectionForm(visit.data), {}
    form: SlipForm | AwardForm
    if table.sheet and "places" not in visit.request.GET:
        form = SlipForm(visit.data, scores.sheet_at(event, table, table.sheet, overview.names))
    else:
        form = AwardForm(visit.data, list(table.assignments.all()), overview.names)
        del form.fields["reason"]
    if form.is_valid() & why.is_valid():
        result = form.sheet if isinstance(form, SlipForm) else form.places
        act = partial(
            corrections.correct, event.code, visit.player, pk, result, why.values["reason"]
        )
        try:
            if (context := _previewed(visit, overview, act)) == {}:
                return visit.redirect(
                    "event-log", event.code, message=_("The result is corrected.")
                )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return visit.render(
        "tournaments/events/correct.html", event=event, table=table, form=form, why=why, **context
    )


@require_POST
@at_event(Role.ORGANISER)
def undo(visit: Visit, event: Event, pk: int) -> HttpResponseBase:
    """Preview the undoing of a correction, and apply it."""
    table, entry = _table(event, pk), IdForm.read(visit.request)["id"]
    act = partial(corrections.undo, event.code, visit.player, pk, entry)
    if context := _previewed(visit, Overview(event, Audience.STAFF), act):
        return visit.render(
            "tournaments/events/correct.html", event=event, table=table, undoing=entry, **context
        )
    return visit.redirect("event-log", event.code, message=_("The correction is undone."))


def _previewed(
    visit: Visit, overview: Overview, act: Callable[[str], CorrectionEffect]
) -> dict[str, Any]:
    """Return the preview's context, or act and return none if this very one was accepted."""
    effect, names = act(PREVIEW), overview.names
    # What was typed or what follows from it may have changed since the page was made.
    fingerprint = hashlib.sha256(
        repr([effect.changes, [one.slot for one, _seated in effect.later]]).encode()
    ).hexdigest()
    if (choice := visit.data.get("do")) in (APPLY, VOID, KEEP) and visit.data.get(
        "seen"
    ) == fingerprint:
        act(choice)
        return {}
    return {
        "seen": fingerprint,
        "changes": named_changes(effect.changes, names),
        "later": [(table_title(one), [names[pk] for pk in seated]) for one, seated in effect.later],
        "reseeds": effect.reseeds,
        **_moves(overview, effect),
    }


def _moves(overview: Overview, effect: CorrectionEffect) -> dict[str, Any]:
    """Return the context of `moves.html`."""
    names, places = overview.names, effect.places if overview.event.seeds else {}
    return {
        "moves": [(names[new.entrant], old, new) for old, new in effect.moves],
        "places": [(names[pk], *old_and_new) for pk, old_and_new in places.items()],
    }


@at_event(Role.ORGANISER)
def count_again(visit: Visit, event: Event) -> HttpResponseBase:
    """Preview and apply the recount of an event that finished under older rules, or its undoing."""
    if visit.data is not None:
        recount.recount(event.code, visit.player, undo="undo" in visit.data)
        return visit.redirect(event, message=_("The standings are counted again."))
    effect = recount_effect(event)
    moves = _moves(Overview(event, Audience.STAFF), effect) if effect else {}
    return visit.render("tournaments/events/recount.html", event=event, **moves)
