"""Reading, posting and changing a club's announcements."""

from django.core.paginator import Paginator
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.circles import Circle
from games.tables.refusals import Refusal
from tournaments.clubs import announcements
from tournaments.forms.club import AnnouncementForm
from tournaments.models import Role
from tournaments.models.rights import require
from tournaments.views.access import Visit, in_club

PER_PAGE = 20


@in_club(Role.MEMBER)
def index(visit: Visit) -> HttpResponseBase:
    """List the announcements, the pinned ones first, and post one."""
    club, form = visit.club, AnnouncementForm(visit.data)
    if form.is_bound:
        require(club, visit.player, Role.ORGANISER)
    if form.is_valid():
        limits.CLUB_NEWS.spend(visit.request)
        try:
            announcements.post(club, visit.player, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            message = _("Posted. The members are being told.")
            return visit.redirect("announcements", club.code, message=message)
    listed = Paginator(club.announcements.select_related("author"), PER_PAGE)
    return visit.render(
        "tournaments/clubs/announcements.html",
        form=form,
        page=listed.get_page(visit.request.GET.get("page")),
        circle=Circle.of(visit.player),
    )


@in_club(Role.ORGANISER)
def edit(visit: Visit, pk: int) -> HttpResponseBase:
    found = get_object_or_404(visit.club.announcements, pk=pk)
    form = AnnouncementForm(visit.data, instance=found)
    if form.is_valid():
        try:
            announcements.edit(found, visit.player, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return visit.redirect("announcements", visit.club.code, message=_("Saved."))
    return visit.render("tournaments/clubs/announcement_form.html", form=form)


@require_POST
@in_club(Role.ORGANISER)
def pin(visit: Visit, pk: int) -> HttpResponseBase:
    found = get_object_or_404(visit.club.announcements, pk=pk)
    announcements.edit(found, visit.player, pinned="pinned" in visit.data)
    return visit.redirect("announcements", visit.club.code)


@require_POST
@in_club(Role.ORGANISER)
def delete(visit: Visit, pk: int) -> HttpResponseBase:
    for found in visit.club.announcements.filter(pk=pk):  # which a first press may have deleted
        announcements.delete(found, visit.player)
    return visit.redirect("announcements", visit.club.code, message=_("It is deleted."))
