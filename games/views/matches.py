from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games.models import Seat

PER_PAGE = 20


@require_safe
@never_cache
def my_matches(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    seats = Seat.objects.held_by(player) if player else Seat.objects.none()
    page = Paginator(seats, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/my_matches.html", {"page": page})
