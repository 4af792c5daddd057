"""The waiting room."""

from typing import Any

from accounts.models import Player
from accounts.names import NAME_LENGTH
from games import company, links
from games.live import Viewer
from games.models import BotLevel, Kind, Match, Seat


def waiting_room(match: Match, viewer: Viewer, held: list[Seat]) -> dict[str, Any]:
    origin = links.for_sharing(viewer.origin)
    seated = {seat.player_id for seat in match.seated}
    invited = [
        one for one in match.invitations.select_related("player") if one.player_id not in seated
    ]
    asked = seated | {invitation.player_id for invitation in invited}
    children, companions = [], []
    if match.free_seats and (player := Player.objects.filter(pk=viewer.player_id or 0).first()):
        if not match.public:
            children = [c for c in player.children.filter(is_active=True) if c.pk not in seated]
        if held:
            companions = [
                other
                for other in company.companions(player)
                if other.pk not in asked
                and other not in children
                and not (other.is_child and match.public)
            ]
    quick = match.kind == Kind.QUICK_MATCH
    return {
        "link": origin + match.get_absolute_url(),
        "only_here": links.only_here(origin),
        "free": match.free_seats,
        "host": next((seat for seat in match.seated if seat.holder_id == match.host_id), None)
        if match.host_id
        else None,
        "hosting": bool(held) and viewer.player_id == match.host_id and not quick,
        "quick": quick,
        "invited": invited if held else [],
        "asked": asked,
        "children": children,
        "companions": companions,
        "wants_luck": bool(held) and not any(seat.luck for seat in held),
        "levels": BotLevel.choices,
        "name_length": NAME_LENGTH,
    }
