"""The friendly games: the teacher's live page and its buttons, and the call to a child."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from accounts import limits
from accounts.signing_in.sessions import current_player
from games import live
from games.forms.actions import posted_values
from games.tables import assigned
from goboom_site.classes import friendly, presence
from goboom_site.classes.board import board_feed
from goboom_site.classes.forms import SeatingForm
from tournaments.clubs import groups
from tournaments.forms.buttons import IdForm
from tournaments.models import Classroom, Role
from tournaments.views.access import Visit, in_club


@require_safe
@in_club(Role.ORGANISER)
def board(visit: Visit) -> HttpResponseBase:
    """Show the live page, or to htmx only its live part."""
    club, viewer = visit.club, live.Viewer.of(visit.request)
    html = str(board_feed.render(club.code, [viewer])[1].get(viewer, ""))
    if HtmxDetails(visit.request):
        return HttpResponse(html)
    last = Classroom.objects.filter(club=club).values("preset", "table_size").first()
    form = SeatingForm(initial={**(last or {}), "group": visit.request.GET.get("group")})
    form.offer_groups([*groups.sizes(club)])
    return visit.render("goboom_site/classes/play.html", form=form, live=html)


@require_GET
@in_club(Role.ORGANISER)
def stream(visit: Visit) -> HttpResponseBase:
    return live.watch(visit.request, board_feed, visit.club.code, live.Viewer.of(visit.request))


@require_POST
@in_club(Role.ORGANISER)
def seat(visit: Visit) -> HttpResponseBase:
    limits.TABLES.spend(visit.request)
    sent = posted_values(SeatingForm, visit.request)
    if tables := friendly.seat_whoever_is_here(visit.club, visit.player, **sent):
        seated = sum(len(table.match.people) for table in tables)
        message = ngettext("%d child is seated.", "%d children are seated.", seated) % seated
    else:
        message = _(
            "Nobody was waiting. A child counts as here while signed in, with the site open."
        )
    return _back(visit, message)


@require_POST
@in_club(Role.ORGANISER)
def stand_in(visit: Visit) -> HttpResponseBase:
    friendly.let_a_bot_stand_in(visit.club, visit.player, IdForm.read(visit.request)["id"])
    return _back(visit, _("A bot plays for them until they take the seat back."))


@require_POST
@in_club(Role.ORGANISER)
def end_table(visit: Visit) -> HttpResponseBase:
    friendly.end_table(visit.club, visit.player, IdForm.read(visit.request)["id"])
    return _back(visit, _("That table has ended. Its children can be seated again."))


@require_POST
@in_club(Role.ORGANISER)
def end_lesson(visit: Visit) -> HttpResponseBase:
    friendly.end_lesson(visit.club, visit.player)
    return visit.redirect("class", visit.club.code, message=_("Every table has ended."))


def _back(visit: Visit, message: str) -> HttpResponseBase:
    """Redirect to the live page, with the same group chosen."""
    query = {"group": group} if (group := visit.data.get("group")) else None
    address = reverse("class-play", args=[visit.club.code], query=query)
    return visit.redirect(address, message=message)


@require_POST
@limits.LOOKS.on_post
def call(request: HttpRequest) -> HttpResponse:
    """Answer `pupil.js`: note that the child is here, and name any table that it has been given.

    Somebody who is in no class gets 204, and asks no more.
    """
    if (child := current_player(request)) is None or not (every := presence.asks_every(child)):
        return HttpResponse(status=204)
    presence.note_here(child)
    answer: dict[str, object] = {"again": every.seconds}
    # A child whom the teacher has entered may never have opened the tournament's page.
    if awaited := assigned.awaited_seats(child):
        answer["table"] = awaited[0].match.get_absolute_url()
        answer["words"] = _("Your tournament table is ready. Go there")
    elif match := presence.friendly_game_of(child):
        answer |= {"table": match.get_absolute_url(), "words": _("Your class is playing. Go there")}
    return JsonResponse(answer)
