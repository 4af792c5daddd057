"""A scorer's work in a room: typing in slips, accepting reports and marking absences."""

from django.contrib import messages
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from games.pad.forms import SlipForm
from games.tables.refusals import Refusal, StaleRequest
from games.views.pad import htmx_redirect
from tournaments.display.names import Audience
from tournaments.display.overview import Overview, table_title
from tournaments.events.modes import mode_of
from tournaments.events.room import scores
from tournaments.forms.room import AbsenceForm, ConfirmForm
from tournaments.models import Event, Outcome, Role
from tournaments.views.access import Visit, at_event, event_button


@at_event(Role.SCORER)
def slip(visit: Visit, event: Event, pk: int) -> HttpResponseBase:
    """Take a table's paper slip, then go on to the next table that is still out."""
    if not mode_of(event).scored_by_hand:
        raise Http404
    table, names = (
        get_object_or_404(event.tables, pk=pk, published=True),
        Overview(event, Audience.STAFF).names,
    )
    if table.outcome and not (visit.data and table.sheet):
        raise StaleRequest(_("That table already has its result."))
    form = SlipForm(visit.data, scores.sheet_at(event, table, names=names))
    out = event.tables.filter(published=True, outcome=Outcome.PENDING).exclude(pk=pk)
    if form.is_valid() and (table.outcome or not form.missing):
        try:
            if table.sheet != form.sheet.to_json():  # or else this is the same slip, sent twice
                scores.enter_slip(event.code, visit.player, pk, form.sheet)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            winners = (
                n
                for n, place in zip(form.sheet.names, form.sheet.places, strict=True)
                if place == 1
            )
            words = {"table": table_title(table), "names": ", ".join(winners)}
            messages.success(visit.request, _("%(table)s is saved. First: %(names)s.") % words)
            following = out.filter(pk__gt=pk).first() or out.first()
            args = [event.code, following.pk] if following else [event.code]
            return htmx_redirect(
                visit.request, reverse("event-slip" if following else "event-desk", args=args)
            )
    players = [names[assignment.entrant_id] for assignment in scores.players_at(table)]
    return visit.render(
        "tournaments/events/room/slip.html",
        event=event,
        table=table,
        title=table_title(table),
        form=form,
        result=table.sheet and scores.sheet_at(event, table, table.sheet, names),
        begun=table.reports.exists(),
        out=out,
        players=players,
        absent=[
            names[assignment.entrant_id] for assignment in table.assignments.filter(absent=True)
        ],
    )


@event_button
def accept_report(visit: Visit, event: Event) -> None:
    sent = ConfirmForm.read(visit.request)["report"]
    scores.accept(
        event.code,
        visit.player,
        table_id=sent.table_id,
        report_id=sent.report_id,
        seen=sent.fingerprint,
    )


@event_button
def mark_absent(visit: Visit, event: Event) -> str | None:
    return _mark(visit, event, absent=True)


@event_button
def mark_present(visit: Visit, event: Event) -> str | None:
    return _mark(visit, event, absent=False)


def _mark(visit: Visit, event: Event, *, absent: bool) -> str | None:
    """Mark who played. Return the slip's address, if it was being typed and is still wanted."""
    sent = AbsenceForm.read(visit.request)["chair"]
    scores.mark_absent(
        event.code, visit.player, table_id=sent.table_id, entrant_id=sent.entrant_id, absent=absent
    )
    still_out = event.tables.filter(pk=sent.table_id, outcome=Outcome.PENDING)
    if "slip" in visit.data and still_out.exists():
        return reverse("event-slip", args=[event.code, sent.table_id])
    return None
