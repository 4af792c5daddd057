"""Other players: their profiles, and challenging, blocking or reporting them."""

from contextlib import suppress

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player, needs_name, player_or_new_guest
from accounts.models import Player
from games import company, opening
from games.lobby_forms import ChallengeForm
from games.models import Match
from games.refusals import Refusal


def _visible(request: HttpRequest, username: str) -> Player:
    """To a stranger, a child's profile is the same as none."""
    player, visitor = get_object_or_404(Player.objects.named(username)), current_player(request)
    if not player.has_public_profile and not (visitor and player.is_family_of(visitor)):
        raise Http404
    return player


@never_cache
def profile(request: HttpRequest, username: str) -> HttpResponse:
    shown, visitor = _visible(request, username), current_player(request)
    data = request.POST if request.method == "POST" else None
    form = ChallengeForm(data, ask_name=needs_name(visitor))
    if form.is_valid():
        visitor = player_or_new_guest(request, form.cleaned_data.get("name", ""))
        try:
            return redirect(opening.challenge(visitor, shown, form.cleaned_data["preset"]))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "shown": shown,
        "form": form,
        "stranger": not (visitor and visitor.is_family_of(shown)),
        "blocking": visitor and visitor.blocks.filter(blocked=shown).first(),
    }
    return render(request, "games/profile.html", context)


@require_POST
def block(request: HttpRequest, username: str) -> HttpResponse:
    shown = _visible(request, username)
    try:
        company.block(player_or_new_guest(request), shown)
    except Refusal as refusal:
        messages.info(request, str(refusal))
    return redirect("profile", shown.username)


@require_POST
def report(request: HttpRequest, username: str) -> HttpResponse:
    shown = _visible(request, username)
    company.report(player_or_new_guest(request), shown, f"{shown.name} ({shown.username})")
    messages.info(request, _("Thank you. The site's staff will look at that name."))
    return redirect("profile", shown.username)


@require_POST
def invite_again(request: HttpRequest, pk: int) -> HttpResponse:
    player = current_player(request)
    other = (
        next((met for met in company.companions(player) if met.pk == pk), None) if player else None
    )
    if player is None or other is None:
        raise Http404
    return redirect(opening.challenge(player, other, "quick"))


@require_POST
def decline(request: HttpRequest, code: str) -> HttpResponse:
    with suppress(Refusal, Match.DoesNotExist):
        company.decline(code, current_player(request))
    return redirect("home")
