"""The buttons with which members say whether they are coming."""

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.tables.refusals import NotAllowed
from tournaments.events import answers
from tournaments.forms.buttons import IdForm
from tournaments.models import Event, Reply
from tournaments.views.access import Visit, at_event


@require_POST
@at_event()
def answer(visit: Visit, event: Event, reply: str) -> HttpResponseBase:
    sent = IdForm.read(visit.request)
    if (player := Player.objects.filter(pk=sent["id"], is_active=True).first()) is None:
        raise NotAllowed(_("Only the club's members can do that."))
    answers.answer(event.code, visit.player, player, Reply(reply))
    return visit.redirect(event)
