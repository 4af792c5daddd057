"""Who has said what about coming."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Q

from accounts.models import Player, guarded_by
from tournaments.display.alphabet import alphabetical
from tournaments.models import Answer, Entrant, Event, Presence, Reply, Role

MOST_SHOWN = 100  # of each reply


def replies(events: Collection[Event], players: Iterable[int]) -> dict[tuple[int, int], str]:
    """Return a `Reply`, or `Presence.LISTED`, by the ids of each event and player who has one."""
    theirs = Q(event__in=events, player__in=list(players))
    answers = Answer.objects.filter(theirs).values_list("event", "player", "reply")
    entries = Entrant.objects.filter(theirs).values_list("event", "player", "presence")
    return {(event, player): reply for event, player, reply in answers} | {
        (event, player): presence if presence == Presence.LISTED else Reply.COMING.value
        for event, player, presence in entries
    }


def family_replies(event: Event, viewer: Player) -> list[dict[str, Any]]:
    """Return what a member and then their children have said. A teacher's pupils are left out."""
    members = event.club.members.filter(Q(player=viewer) | guarded_by(viewer.pk, path="player__"))
    players = [one.player for one in members.select_related("player").order_by("pk")]
    family = [viewer, *(one for one in players if viewer.pk in one.family_guardian_ids)]
    said = replies([event], (one.pk for one in family))
    return [{"player": one, "reply": said.get((event.pk, one.pk))} for one in family]


def not_coming(event: Event) -> dict[str, Any]:
    """Return the members who may come and those who will not, and how many have not said."""
    members = event.club.members.filter(role__gte=Role.MEMBER).values("player")
    others = members.exclude(player__in=event.entrants.exclude(player=None).values("player"))
    answers = list(event.answers.filter(player__in=others).select_related("player"))
    lists = []
    for reply in (Reply.MAYBE, Reply.NO):
        if players := alphabetical(one.player for one in answers if one.reply == reply):
            lists.append((reply, len(players), players[:MOST_SHOWN]))
    return {"lists": lists, "silent": others.count() - len(answers)}
