"""What the buttons of an event do. Each checks the role where it makes its change."""

from collections.abc import Callable
from typing import Any

from django import forms as django_forms
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.forms.actions import read
from games.tables.refusals import NotAllowed
from tournaments.events import entries, organising
from tournaments.events.room import door, drafts, scores
from tournaments.forms import buttons as actions
from tournaments.models import Event
from tournaments.views.access import View, Visit, at_event

BACK_TO = {"1": "event-desk", "wishes": "event-wishes", "door": "event-door"}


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
        page = BACK_TO.get(visit.data.get("desk", ""), "event")
        return visit.redirect(page, event.code, message=_("Done.") if page != "event" else "")

    return view


# By the last part of each one's address.
ACTIONS = {
    "enter": _action(_enter, actions.IdForm),
    "check-in": _action(entries.check_in, actions.IdForm),
    "sit-out": _action(entries.sit_out, actions.IdForm),
    "come-back": _action(entries.come_back, actions.IdForm),
    "withdraw": _action(entries.withdraw, actions.IdForm),
    "bots": _action(entries.add_bots, actions.BotsForm),
    "seed": _action(organising.set_seed, actions.SeedForm),
    "start": _action(organising.start),
    "pause": _action(organising.pause, actions.ReasonForm),
    "resume": _action(organising.resume),
    "more-time": _action(organising.give_time, actions.MinutesForm),
    "rounds": _action(organising.set_rounds, actions.RoundsForm),
    "cancel": _action(organising.cancel, actions.ReasonForm),
    "swap": _action(drafts.swap, actions.IdsForm),
    "publish": _action(drafts.publish, actions.IdForm),
    "call-time": _action(drafts.call_time),
    "add-chair": _action(
        lambda code, by, ids: drafts.seat_late(code, by, *ids), actions.AssignmentForm
    ),
    "absent": _action(
        lambda code, by, ids: scores.mark_absent(code, by, *ids), actions.AssignmentForm
    ),
    "present": _action(
        lambda code, by, ids: scores.mark_absent(code, by, *ids, absent=False),
        actions.AssignmentForm,
    ),
    "accept": _action(lambda code, by, sent: scores.accept(code, by, *sent), actions.ConfirmForm),
    "wish": _action(drafts.add_wish, actions.WishForm),
    "unwish": _action(drafts.remove_wish, actions.IdForm),
    "tick-everyone": _action(door.tick_everyone),
}
