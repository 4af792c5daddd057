"""Signing in by the QR code on a card."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables

from accounts import limits
from accounts.models import Player
from accounts.signing_in.card_keys import player_for_card
from accounts.signing_in.sessions import guest_to_ask_about

ANSWER = "accounts/card/answer.html"


@never_cache
@sensitive_post_parameters()
@sensitive_variables()
def card(request: HttpRequest) -> HttpResponse:
    """Serve the page that a card leads to, and answer its script, which posts the `secret`.

    The first answer only says whose card it is. With `sure`, they are signed in.
    """
    if request.method != "POST":
        return render(request, "accounts/card/page.html")
    try:
        limits.WRONG_CARDS.check(request)
        if (holder := player_for_card(request.POST.get("secret", ""))) is None:
            limits.WRONG_CARDS.spend(request)
            return render(request, ANSWER, status=404)
        if "sure" not in request.POST:
            return render(request, ANSWER, {"holder": holder})
        limits.SIGN_INS.spend(request)
    except limits.TooMany as many:
        return many.apply_to(render(request, ANSWER, {"refusal": many}))
    _sign_in(request, holder)
    onward = "adopt-guest" if guest_to_ask_about(request, holder) else "home"
    return JsonResponse({"next": reverse(onward)})


def _sign_in(request: HttpRequest, holder: Player) -> None:
    if request.user.is_authenticated and request.user != holder:
        # Or a teacher would seat the child who has just handed the tablet on.
        Player.objects.filter(pk=request.user.pk).update(seen_at=None)
    login(request, holder)
