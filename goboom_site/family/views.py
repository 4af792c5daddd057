"""A guardian's pages: making a child's account and looking after it."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.forms import ChildForm, NicknameForm, SetPasswordForm
from accounts.made_names import made_name
from accounts.models import Player
from accounts.notifications import choices
from accounts.notifications.telling import listening_guardians
from accounts.signing_in.sessions import signed_in_adult
from accounts.views.onward import onward
from games.display.qr import qr_code
from games.display.sharing import link_to
from games.forms.actions import PlayerForm, posted_values
from games.tables import blocks, contacts, invitations
from games.tables.refusals import Refusal, StaleRequest
from goboom_site.family import guardians, overview
from goboom_site.family.forms import ApproveForm, GrowUpForm
from tournaments.clubs import membership
from tournaments.forms.buttons import IdForm

View = Callable[..., HttpResponse]


def for_guardians(view: Callable[[HttpRequest, Player, Player], HttpResponse]) -> View:
    """Give a view the guardian and the child that its address names.

    A refusal is shown on the child's page.
    """

    @never_cache
    @login_required
    @sensitive_post_parameters()
    @wraps(view)
    def guarded(request: HttpRequest, pk: int) -> HttpResponse:
        guardian = signed_in_adult(request)
        child = get_object_or_404(guardian.children, pk=pk)
        try:
            return view(request, guardian, child)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return _back(request, child)

    return guarded


def _back(request: HttpRequest, child: Player) -> HttpResponse:
    """Redirect to `next`, or else to the child's page."""
    return redirect(onward(request) or reverse("child", args=[child.pk]))


@never_cache
@login_required
@sensitive_post_parameters()
@limits.PASSWORD_FORMS.on_post
def family(request: HttpRequest) -> HttpResponse:
    """List a guardian's children, and add one."""
    guardian = signed_in_adult(request)
    data = request.POST if request.method == "POST" else None
    form = ChildForm(data, instance=Player(parent=guardian))
    try:
        if form.is_valid():
            guardians.check_room_for_a_child(guardian)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    if made := form.register():
        messages.success(request, _("%(name)s can now play.") % {"name": made.name})
        return redirect("family")
    requests = overview.requests_by_child(guardian)
    children = [(child, requests[child.pk]) for child in guardian.children]
    return render(request, "goboom_site/family/family.html", {"form": form, "children": children})


@limits.PASSWORD_FORMS.on_post
@for_guardians
def child_page(request: HttpRequest, guardian: Player, child: Player) -> HttpResponse:
    """Show all about a child. A POST changes one thing about it, or approves somebody."""
    posted = request.POST
    if "presence" in posted:
        child.hide_presence = posted["presence"] == "hide"
        child.save(update_fields=["hide_presence"])
        messages.success(request, _("Saved."))
        return redirect("child", child.pk)
    if "news" in posted:
        choices.choose_for_children(guardian, {child: posted["news"] == "on"})
        messages.success(request, _("Saved."))
        return redirect("child", child.pk)
    # Of a copy, so that a refused nickname does not head the page.
    copy = Player.objects.get(pk=child.pk)
    nickname = NicknameForm(posted if "display_name" in posted else None, instance=copy)
    password = SetPasswordForm(copy, posted if "new_password1" in posted else None)
    for form, field in ((nickname, "display_name"), (password, "password")):
        if form.is_valid():
            form.save(commit=False).save(update_fields=[field])
            messages.success(request, _("Saved."))
            return redirect("child", child.pk)
    context = overview.child_page(guardian, child)
    offered = overview.candidates(guardian, child)
    data = posted if "username" in posted else None
    approval = ApproveForm(data, guardian, offered, context["circle"])
    if approval.is_valid():
        return _approve(request, guardian, child, approval.other)
    context |= {"nickname": nickname, "password": password, "approval": approval}
    context["made_name"] = made_name(child.pk)
    context["gets_news"] = guardian.pk in listening_guardians([child])[child]
    return render(request, "goboom_site/family/child.html", context)


def _approve(request: HttpRequest, guardian: Player, child: Player, other: Player) -> HttpResponse:
    if contacts.approve(guardian, child, other):
        messages.success(request, _("Approved. They are now friends, and can invite each other."))
    else:
        messages.info(request, contacts.OTHER_SIDE_ASKED)
    return _back(request, child)


@require_POST
@for_guardians
def answer(request: HttpRequest, guardian: Player, child: Player) -> HttpResponse:
    """Approve, decline or block one of a child's contacts, as `answer` says."""
    found = child.contacts.filter(other=posted_values(PlayerForm, request)["player"]).first()
    if found is None:
        raise StaleRequest(_("That player has left the site."))
    match request.POST.get("answer"):
        case "approve":
            return _approve(request, guardian, child, found.other)
        case "block":
            blocks.block(guardian, found.other)
            messages.info(request, _("Blocked, for you and your children. Settings can undo it."))
        case _:
            contacts.decline(guardian, child, found.other)
            messages.info(request, _("They cannot invite each other."))
    return _back(request, child)


@require_POST
@for_guardians
def decline_invitation(request: HttpRequest, guardian: Player, child: Player) -> HttpResponse:
    """Turn down an invitation in the child's name."""
    if invitation := child.invitations.filter(pk=IdForm.read(request)["id"]).first():
        invitations.decline(invitation.match.code, child)
    return redirect("child", child.pk)


@require_POST
@for_guardians
def leave_club(request: HttpRequest, guardian: Player, child: Player) -> HttpResponse:
    """Take the child out of a club, to which this guardian need not belong."""
    if member := child.memberships.filter(pk=IdForm.read(request)["id"]).first():
        membership.remove(member.club, guardian, member.pk)
    return redirect("child", child.pk)


@require_POST
@for_guardians
def play_as(request: HttpRequest, guardian: Player, child: Player) -> HttpResponse:
    """Sign this device in as the child, and go on to `next`."""
    if not child.is_active:
        raise Http404
    login(request, child)
    messages.success(request, _("This device is now %(name)s's.") % {"name": child.name})
    return redirect(onward(request) or "home")


@for_guardians
def guardian_link(request: HttpRequest, guardian: Player, child: Player) -> HttpResponse:
    """Show the link for a second guardian, fit to print. A POST makes it, or `cancel`s it."""
    if "cancel" in request.POST:
        guardians.cancel_link(child)
        messages.success(request, _("That link no longer works."))
    elif request.method == "POST":
        guardians.make_link(guardian, child)
        return redirect(request.path)
    if (link := guardians.open_links().filter(child=child).first()) is None:
        return redirect("child", child.pk)
    address = link_to(request, link.get_absolute_url())
    context = {"child": child, "link": link, "address": address, "qr": qr_code(address)}
    return render(request, "goboom_site/family/link.html", context)


@never_cache
def become_guardian(request: HttpRequest, key: str) -> HttpResponse:
    """Show whom a guardian's link is from, and on a POST make the visitor the second guardian."""
    if request.user.is_authenticated and request.user.is_child:  # who has brought it home
        return render(request, "goboom_site/family/for_a_grown_up.html", status=403)
    link, refusal = guardians.open_links().filter(key=key).first(), None
    adult = signed_in_adult(request) if request.user.is_authenticated else None
    if link and adult and request.method == "POST":
        try:
            guardians.use_link(adult, link)
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, _("You now look after %(name)s too.") % {"name": link.child})
            return redirect("child", link.child_id)
    status = refusal.status if refusal else 200 if link else 404
    context = {"sender": link and link.child.parent, "refusal": refusal}
    return render(request, "goboom_site/family/become_guardian.html", context, status=status)


@require_POST
@for_guardians
def remove_guardian(request: HttpRequest, guardian: Player, child: Player) -> HttpResponse:
    """Step back as the child's guardian, or remove the other one."""
    leaver_id = posted_values(PlayerForm, request)["player"]
    guardians.remove_guardian(guardian, child, leaver_id)
    if leaver_id == guardian.pk:
        messages.success(request, _("You no longer look after this child."))
        return redirect("family")
    done = _("You are now the only guardian. Hand over a device again, or set a new password.")
    messages.success(request, done)
    return redirect("child", child.pk)


@limits.PASSWORD_FORMS.on_post
@for_guardians
def grow_up(request: HttpRequest, guardian: Player, child: Player) -> HttpResponse:
    """Ask for confirmation, and then turn the child's account into an ordinary one."""
    form = GrowUpForm(request.POST if request.method == "POST" else None, guardian, child)
    if form.is_valid():
        guardians.grow_up(guardian, child, form.password_hash)
        done = _("The account is now their own. They sign in as %(username)s.")
        messages.success(request, done % {"username": child.username})
        return redirect("family")
    return render(request, "goboom_site/family/grow_up.html", {"form": form, "child": child})
