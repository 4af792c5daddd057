"""The pages for one's own API tokens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import TokenForm
from accounts.models import Token
from accounts.signing_in.sessions import signed_in_adult
from accounts.signing_in.tokens import MOST_TOKENS, new_token


@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    """List the player's tokens and make one, whose secret is shown only this once."""
    player, secret = signed_in_adult(request), ""
    form = TokenForm(
        request.POST if request.method == "POST" else None, instance=Token(player=player)
    )
    if form.is_valid() and player.tokens.count() >= MOST_TOKENS:
        full = _("An account can have %(n)d tokens. Revoke one first.")
        form.add_error(None, full % {"n": MOST_TOKENS})
    if form.is_valid():  # shown without a redirect, so that no cookie or session ever holds it
        secret, form = new_token(player, form.cleaned_data["name"]), TokenForm()
    context = {"form": form, "secret": secret, "tokens": player.tokens.all()}
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    """Delete one of the player's tokens."""
    if signed_in_adult(request).tokens.filter(pk=pk).delete()[0]:
        messages.success(request, _("That token no longer works."))
    return redirect("tokens")
