"""The pages and buttons of a club and its membership."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.signing_in.sessions import current_player, player_or_new_guest
from games.tables.refusals import Refusal
from games.views.lobby import not_for_children
from tournaments.clubs import membership, series
from tournaments.display.club import club_page, clubs_page
from tournaments.display.people import people_page
from tournaments.forms.buttons import IdForm
from tournaments.forms.club import ClubForm, ClubSettingsForm, MemberForm, PersonForm, RoleForm
from tournaments.models import Club, Role
from tournaments.views.access import Visit, in_club, turn_child_away


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    """List the player's clubs and the public ones."""
    context = clubs_page(current_player(request), request.GET.get("page"))
    return render(request, "tournaments/clubs/clubs.html", context)


@never_cache
@login_required
@not_for_children
def new_club(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(membership.create(current_player(request), **form.cleaned_data))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "tournaments/clubs/club_form.html", {"form": form})


@require_safe
@in_club()
def club(visit: Visit) -> HttpResponseBase:
    page = visit.request.GET.get("page")
    context = club_page(visit.club, visit.player, visit.role, visit.audience, page)
    return visit.render("tournaments/clubs/club.html", **context)


@in_club(Role.OWNER)
def settings(visit: Visit) -> HttpResponseBase:
    form = ClubSettingsForm(visit.data, Club.objects.get(pk=visit.club.pk))
    if form.is_valid():
        if zone := form.cleaned_data.pop("time_zone"):
            series.set_time_zone(visit.club, visit.player, zone)
        membership.edit(visit.club, visit.player, **form.cleaned_data)
        return visit.redirect(visit.club, message=_("Saved."))
    return visit.render("tournaments/clubs/club_form.html", form=form)


@require_safe
@in_club(Role.MEMBER)
def members(visit: Visit) -> HttpResponseBase:
    return show_people(visit, PersonForm())


def show_people(visit: Visit, form: PersonForm) -> HttpResponseBase:
    """List a club's people, and for an organiser the ways to add more."""
    club, asked = visit.club, visit.request.GET
    assert visit.player
    invite = visit.origin + reverse("club-invite", args=[club.invite_key])
    return visit.render(
        "tournaments/clubs/people/people.html",
        form=form,
        invite=invite if visit.role.is_organiser else "",
        is_adding=visit.role.is_organiser and (bool(form.errors) or "adding" in asked),
        **people_page(club, visit.player, visit.role, asked.get("q", ""), asked.get("page")),
    )


def _back_to_people(visit: Visit, message: str = "") -> HttpResponseBase:
    """Redirect to the page and the search of the list that a button was on."""
    asked = visit.request.GET
    query = {name: asked[name] for name in ("q", "page") if name in asked}
    address = reverse("club-members", args=[visit.club.code], query=query)
    return visit.redirect(address, message=message)


@never_cache
def invitation(request: HttpRequest, key: str) -> HttpResponseBase:
    """Show the club that an invite link leads to, and join it or ask to."""
    club, player, refusal = (
        Club.objects.filter(invite_key=key).first(),
        current_player(request),
        None,
    )
    if club is None:
        return render(request, "tournaments/clubs/invitation.html", status=404)
    if (role := club.role_of(player)).is_member:
        return redirect(club)
    if turned_away := turn_child_away(request, club):
        return turned_away
    if request.method == "POST":
        try:
            is_in = membership.join(club, player)
        except Refusal as error:
            refusal = error
        else:
            if not is_in:
                return redirect(request.path)
            messages.success(request, _("Welcome to %(club)s!") % {"club": club.name})
            return redirect(club)
    context = {"club": club, "refusal": refusal, "has_asked": role == Role.APPLICANT}
    context["must_ask"] = club.must_approve(player)
    return render(
        request,
        "tournaments/clubs/invitation.html",
        context,
        status=refusal.status if refusal else 200,
    )


@require_POST
@in_club()
def ask_to_join(visit: Visit) -> HttpResponseBase:
    membership.ask_to_join(visit.club, visit.player)
    return visit.redirect(visit.club)


@require_POST
@in_club()
def report(visit: Visit) -> HttpResponseBase:
    membership.report(visit.club, player_or_new_guest(visit.request))
    message = _("Thank you. The site's staff will look at this club.")
    return visit.redirect(visit.club, message=message)


@require_POST
@in_club()
def new_invite_link(visit: Visit) -> HttpResponseBase:
    membership.new_invite_link(visit.club, visit.player)
    return _back_to_people(visit, _("The old link no longer works."))


@require_POST
@in_club()
def add_child(visit: Visit) -> HttpResponseBase:
    membership.add_child(visit.club, visit.player, child_id=IdForm.read(visit.request)["id"])
    return _back_to_people(visit)


@require_POST
@in_club()
def set_role(visit: Visit) -> HttpResponseBase:
    sent = RoleForm.read(visit.request)
    membership.set_role(
        visit.club, visit.player, sent["id"], sent["role"], applicant=sent["applicant"]
    )
    return _back_to_people(
        visit, _("They are now in the club.") if sent["applicant"] else _("Saved.")
    )


@require_POST
@in_club()
def remove(visit: Visit) -> HttpResponseBase:
    sent = MemberForm.read(visit.request)
    membership.remove(visit.club, visit.player, sent["id"], applicant=sent["applicant"])
    if visit.club.role_of(visit.player) < Role.MEMBER:
        return visit.redirect("clubs")
    return _back_to_people(visit)


@require_POST
@in_club()
def allow_back(visit: Visit) -> HttpResponseBase:
    membership.allow_back(visit.club, visit.player, player_id=IdForm.read(visit.request)["id"])
    return _back_to_people(visit, _("They may join again."))


@require_POST
@in_club()
def delete(visit: Visit) -> HttpResponseBase:
    membership.delete(visit.club, visit.player)
    return visit.redirect("clubs", message=_("The club is deleted."))
