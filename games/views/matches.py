"""Finding a game: a new one, or one of your own."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import current_player, needs_name, player_or_new_guest
from games import seating
from games.forms import NewTableForm
from games.models import Seat

PER_PAGE = 20


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    return redirect(seating.play_now(player_or_new_guest(request)))


@never_cache
def new_table(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = NewTableForm(data, ask_name=needs_name(current_player(request)))
    if form.is_valid():
        host = player_or_new_guest(request, form.cleaned_data.get("name", ""))
        return redirect(seating.open_table(host, form.options, form.cleaned_data["players"]))
    return render(request, "games/new_table.html", {"form": form})


@require_safe
@never_cache
def my_matches(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    seats = Seat.objects.held_by(player) if player else Seat.objects.none()
    page = Paginator(seats, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/my_matches.html", {"page": page})
