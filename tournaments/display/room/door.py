"""The lists at the door: who is here, and who might come."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from accounts.avatars import Avatar, avatar_of_name
from tournaments.display.alphabet import alphabetical, matching
from tournaments.display.names import EntrantName
from tournaments.models import Event, Presence, Reply, Role
from tournaments.models.entrant import AWAY

MOST_LISTED = 200
BY_LIKELIHOOD: list[str | None] = [Reply.MAYBE, None, Reply.NO]
GONE = [Presence.MISSED, *AWAY]


class ExpectedPerson(NamedTuple):
    """Somebody on the club's lists who has not been ticked in."""

    name: str
    avatar: Avatar
    field: str  # with `value`, what the button that ticks them in sends
    value: int
    entered: bool
    has_left: bool
    reply: str | None  # of a member who has not entered

    @property
    def unlikeliness(self) -> int:
        return 0 if self.entered else BY_LIKELIHOOD.index(self.reply) + 1


def door_lists(event: Event, names: Mapping[int, EntrantName], search: str) -> dict[str, Any]:
    """Return the context of the door's lists, with those expected narrowed by `search`."""
    here = [n for n in names.values() if n.entrant.checked_in and n.entrant.presence not in GONE]
    persons, players = {n.entrant.person_id for n in here}, {n.entrant.player_id for n in here}
    entered: dict[tuple[str, int], str] = {
        (kind, getattr(n.entrant, f"{kind}_id")): n.entrant.presence
        for n in names.values()
        for kind in ("person", "player")
    }
    roster = list(event.club.people.select_related("player"))
    known = [
        (
            str(one),
            one.player.avatar if one.player else avatar_of_name(one.public_name),
            "person",
            one.pk,
        )
        for one in roster
        if one.pk not in persons and not (one.player_id and one.player_id in players)
    ]
    members = event.club.members.filter(role__gte=Role.MEMBER).select_related("player")
    players |= {one.player_id for one in roster}
    known += [
        (one.player.name, one.player.avatar, "player", one.player_id)
        for one in members
        if one.player_id not in players
    ]
    said = {("player", pk): reply for pk, reply in event.answers.values_list("player", "reply")}
    # A member answers with their account, and is listed as the roster has them.
    for one in roster:
        for about in (entered, said):
            if one.player_id and ("player", one.player_id) in about:
                about["person", one.pk] = about["player", one.player_id]
    listed = (
        ExpectedPerson(*one, one[2:] in entered, entered.get(one[2:]) in AWAY, said.get(one[2:]))
        for one in known
    )
    found = matching(listed, search)
    expected = sorted(alphabetical(found), key=lambda one: one.unlikeliness)
    return {
        "here": alphabetical(here),
        "expected": expected[:MOST_LISTED],
        "more": len(expected) > MOST_LISTED,
        "searchable": len(known) > 12,
    }
