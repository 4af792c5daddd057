"""What the buttons of an event do. Each checks the role where it makes its change."""

from collections.abc import Callable
from typing import Any

from django import forms as django_forms
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.forms import read
from games.refusals import NotAllowed
from tournaments import entries, forms, organising
from tournaments.models import Event
from tournaments.views.access import View, Visit, at_event


def _enter(code: str, actor: Player | None, player_id: int) -> None:
    if (player := Player.objects.filter(pk=player_id, is_active=True).first()) is None:
        raise NotAllowed(_("Only the club's members can do that."))
    entries.enter(code, actor, player)


def _action(act: Callable[..., Any], form: type[django_forms.Form] = django_forms.Form) -> View:
    """`act` takes the event's code, who is asking, and the form's values in order."""

    @require_POST
    @at_event()
    def view(visit: Visit, event: Event) -> HttpResponseBase:
        act(event.code, visit.player, *read(form, visit.request).values())
        return visit.back(
            "event-desk" if "desk" in visit.data else "event",
            event.code,
            saying=_("Done.") if "desk" in visit.data else "",
        )

    return view


# By the last part of each one's address.
ACTIONS = {
    "enter": _action(_enter, forms.IdForm),
    "check-in": _action(entries.check_in, forms.IdForm),
    "sit-out": _action(entries.sit_out, forms.IdForm),
    "come-back": _action(entries.come_back, forms.IdForm),
    "withdraw": _action(entries.withdraw, forms.IdForm),
    "bots": _action(entries.add_bots, forms.BotsForm),
    "seed": _action(organising.set_seed, forms.SeedForm),
    "start": _action(organising.start),
    "pause": _action(organising.pause, forms.ReasonForm),
    "resume": _action(organising.resume),
    "more-time": _action(organising.give_time, forms.MinutesForm),
    "rounds": _action(organising.set_rounds, forms.RoundsForm),
    "cancel": _action(organising.cancel, forms.ReasonForm),
}
