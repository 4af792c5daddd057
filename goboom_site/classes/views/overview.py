"""Starting a class, and the page that leads a teacher through the rest."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.models import Player
from accounts.signing_in.sessions import signed_in_adult
from games.tables.refusals import Refusal
from games.views.lobby import not_for_children
from goboom_site.classes.forms import NewClassForm
from tournaments.clubs import groups, importing, membership, sign_in_cards
from tournaments.display.people import with_faces
from tournaments.models import Club, Role
from tournaments.roster import MOST_BYTES
from tournaments.views.access import Visit, in_club

MOST_LISTED = sign_in_cards.MOST_TICKED


@never_cache
@login_required
@not_for_children
@limits.LISTS.on_post
def new_class(request: HttpRequest) -> HttpResponse:
    """Found a private club, and go on to the preview of its list of children."""
    form = NewClassForm(request.POST, request.FILES) if request.method == "POST" else NewClassForm()
    if form.is_valid():
        try:
            club = _empty_club(signed_in_adult(request), form.cleaned_data["name"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            kept = importing.keep_upload(club, form.content)
            return redirect(reverse("club-preview", args=[club.code, kept.pk], query={"class": 1}))
    context = {"form": form, "most_bytes": MOST_BYTES}
    return render(request, "goboom_site/classes/new.html", context)


def _empty_club(teacher: Player, name: str) -> Club:
    """Return a new club, or the one that the teacher made before going back to mend the list."""
    owned = Club.objects.filter(members__player=teacher, members__role=Role.OWNER)
    begun = owned.filter(name=name, public=False, people=None, events=None).first()
    return begun if begun and begun.members.count() == 1 else membership.create(teacher, name=name)


@require_safe
@in_club(Role.ORGANISER)
def overview(visit: Visit) -> HttpResponseBase:
    """Show a class's steps, and its children."""
    children = groups.pupils(visit.club)
    listed = list(children[:MOST_LISTED])
    own = (one for one in listed if one.player and not one.is_anothers_pupil(visit.player))
    with_cards = [one.pk for one in own if one.can_have_card]
    sheet = reverse("club-card-sheet", args=[visit.club.code], query={"ids": with_cards})
    return visit.render(
        "goboom_site/classes/class.html",
        rows=with_faces(listed, visit.player),
        with_cards=with_cards,
        size=(size := children.count()),
        unlisted=size - len(listed),
        without_cards=children.filter(player=None).count(),
        sheet=sheet if with_cards else "",
        now=sign_in_cards.now(),
    )
