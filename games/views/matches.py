"""Finding a game: a new one, or one of your own."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import current_player, needs_name, player_or_new_guest
from games import seating
from games.luck import ShuffleForm
from games.models import Match, Seat
from games.table_form import NewTableForm

PER_PAGE = 20


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    return _open(
        request, lambda seed, luck: seating.play_now(player_or_new_guest(request), seed, luck)
    )


@never_cache
def new_table(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = NewTableForm(
        data, initial=request.GET.dict(), ask_name=needs_name(current_player(request))
    )
    if form.is_valid():
        host = player_or_new_guest(request, form.cleaned_data.get("name", ""))
        rules = form.chosen_rules
        return _open(request, partial(seating.open_table, host, rules.options, rules.players))
    return render(request, "games/new_table.html", {"form": form})


def _open(request: HttpRequest, make_table: Callable[[str, str], Match]) -> HttpResponse:
    shuffle = ShuffleForm(request.POST)
    try:
        if shuffle.is_valid():
            return redirect(make_table(shuffle.seed, shuffle.cleaned_data["luck"]))
    except seating.SeedUsed as used:
        player = current_player(request)
        if player and used.match.seat_of(player.pk):  # the same form, sent twice
            return redirect(used.match)
    messages.info(request, _("That page was out of date. Please try again."))
    return redirect("new-table" if "preset" in request.POST else "home")


@require_safe
@never_cache
def my_matches(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    seats = Seat.objects.held_by(player) if player else Seat.objects.none()
    page = Paginator(seats, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/my_matches.html", {"page": page})
