"""Choosing who qualifies for a final, and the roll of champions."""

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import limits
from games.tables.refusals import Refusal, StaleRequest
from tournaments.clubs import finals
from tournaments.display.champions import champions_page
from tournaments.display.names import Audience, ClubNames
from tournaments.formats.tables import MOST_ENTRANTS
from tournaments.forms.club import FinalForm
from tournaments.models import Event, Role, Stage
from tournaments.views.access import Visit, at_event, in_club

USUAL_TOP = 8


@at_event(Role.ORGANISER)
def qualify(visit: Visit, event: Event) -> HttpResponseBase:
    """Show who would qualify from a season's table, and enter them."""
    if event.stage != Stage.OPEN:
        raise StaleRequest(_("The settings are fixed once a tournament has started."))
    usual = {
        "season": event.final_of or visit.club.seasons.first(),
        "top": event.cap if event.cap < MOST_ENTRANTS else USUAL_TOP,
    }
    form = FinalForm(visit.data or visit.request.GET or usual, visit.club)
    if not form.is_valid():
        return visit.render("tournaments/events/qualify.html", event=event, form=form)
    season, top = form.cleaned_data["season"], form.cleaned_data["top"]
    if "take" in visit.request.POST:
        limits.CLUB_NEWS.spend(visit.request)
        try:
            finals.take_entrants(event.code, visit.player, season, top)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return visit.redirect(event, message=_("They are entered, and are being told."))
    found = finals.candidates(event, season, top)
    names = ClubNames(visit.club.pk, Audience.STAFF).names_of(one.entrant for one in found)
    ranks = [one.row.rank for one in found if one.seed in (top, top + 1)]
    return visit.render(
        "tournaments/events/qualify.html",
        event=event,
        form=form,
        top=top,
        rows=[(one, names[one.entrant.pk]) for one in found],
        is_tied=len(ranks) > len(set(ranks)),
        has_entrants=event.entrants.exists(),
    )


@require_safe
@in_club()
def champions(visit: Visit) -> HttpResponseBase:
    context = champions_page(visit.club, visit.audience, visit.request.GET.get("page"))
    return visit.render("tournaments/clubs/champions.html", **context)
