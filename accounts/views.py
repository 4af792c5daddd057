from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.forms import ProfileForm, SignUpForm
from accounts.guests import current_guest
from accounts.models import USERNAME_TAKEN, Player
from accounts.owner import unused_link


@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    onward = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(onward, None) or not onward.startswith("/"):
        onward = "/"
    if request.user.is_authenticated:
        return redirect(onward)
    form = _sign_up_form(request)
    if player := _register(form):
        login(request, player)
        messages.success(request, _("Welcome, %(name)s!") % {"name": player.name})
        return redirect(onward)
    return render(request, "accounts/sign_up.html", {"form": form, "next": onward})


@never_cache
@sensitive_post_parameters()
def become_owner(request: HttpRequest, token: str) -> HttpResponse:
    link = unused_link(token)
    if not link.exists():
        return render(request, "accounts/owner_link_used.html", status=404)
    form = None if request.user.is_authenticated else _sign_up_form(request)
    if request.method == "POST" and (player := _register(form) if form else request.user):
        assert isinstance(player, Player)
        with transaction.atomic():
            # Of two people who use the link together, only one deletes it.
            if link.delete()[0]:
                player.is_staff = player.is_superuser = True
                player.save(update_fields=["is_staff", "is_superuser"])
                messages.success(request, _("You now own this site. Its admin is in the menu."))
        login(request, player)
        return redirect("home")
    return render(request, "accounts/owner.html", {"form": form})


def _sign_up_form(request: HttpRequest) -> SignUpForm:
    guest = current_guest(request)
    data = request.POST if request.method == "POST" else None
    return SignUpForm(data, initial={"display_name": guest.display_name if guest else ""})


def _register(form: SignUpForm) -> Player | None:
    if not form.is_valid():
        return None
    player = form.save(commit=False)  # hashing is slow, so it stays outside the transaction
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:  # somebody took the username since the form checked
        form.add_error("username", USERNAME_TAKEN)
        return None
    return player


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's header.
    player = Player.objects.get(username=request.user.get_username())
    form = ProfileForm(request.POST if request.method == "POST" else None, instance=player)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})
