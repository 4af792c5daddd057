"""What the buttons on a table do. Each answers with the table as it then is."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from accounts.guests import current_player, needs_name, player_or_new_guest
from games import forms, play, seating
from games.models import Match
from games.refusals import Refusal
from games.views.table import show


def action(act: Callable[[HttpRequest, str], Match]) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(act)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        try:
            match = act(request, code)
        except Match.DoesNotExist:
            raise Http404 from None
        except Refusal as refusal:
            match = get_object_or_404(Match, code=code)
            return show(request, match, str(refusal), refusal.status)
        return show(request, match) if HtmxDetails(request) else redirect(match)

    return view


def _read(form_class: type[Form], request: HttpRequest) -> dict[str, Any]:
    form = form_class(request.POST)
    for field in form:
        if field.errors:
            label = "" if len(form.fields) == 1 else f"{field.label}: "
            raise Refusal(f"{label}{field.errors[0]}")
    return form.cleaned_data


@action
def sit(request: HttpRequest, code: str) -> Match:
    name = _read(forms.NameForm, request)["name"] if needs_name(current_player(request)) else ""
    luck = _read(forms.SitForm, request)["luck"]
    return seating.sit(code, player_or_new_guest(request, name), luck)


@action
def leave(request: HttpRequest, code: str) -> Match:
    return seating.leave(code, current_player(request))


@action
def add_bots(request: HttpRequest, code: str) -> Match:
    return seating.add_bots(code, current_player(request), **_read(forms.BotForm, request))


@action
def clear_seat(request: HttpRequest, code: str) -> Match:
    seat_id = _read(forms.ClearSeatForm, request)["seat"]
    return seating.clear_seat(code, current_player(request), seat_id)


@action
def start(request: HttpRequest, code: str) -> Match:
    return seating.start(code, current_player(request))


@action
def move(request: HttpRequest, code: str) -> Match:
    return play.make_move(code, by=current_player(request), **_read(forms.MoveForm, request))


@action
def ready(request: HttpRequest, code: str) -> Match:
    round_number = _read(forms.ReadyForm, request)["round"]
    return play.ready_for_next_round(code, round_number, current_player(request))
