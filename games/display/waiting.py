"""The waiting room: the template context of a table before its first deal."""

from typing import Any

from accounts.circles import Circle
from accounts.models import Player, shown_name_key
from accounts.names import NAME_LENGTH
from games.bots.trained import has_master
from games.display import rating, sharing
from games.kinds import kind_of
from games.live import Viewer
from games.models import BOT_AVATARS, STARS, BotLevel, Match, Seat, naming
from games.ratings import terms, verdicts
from games.tables import admission, clocks, contacts, forced, invitations


def waiting_room(match: Match, viewer: Viewer, held: list[Seat]) -> dict[str, Any]:
    """Return the context of a table that people may join, for a viewer who holds `held`."""
    player = Player.objects.filter(pk=viewer.player_id or 0).first()
    origin, kind = sharing.shareable_origin(viewer.origin), kind_of(match)
    seated = {seat.player_id for seat in match.seated}
    sent = match.invitations.select_related("player").order_by("declined", "pk")
    invited = [invitation for invitation in sent if invitation.player_id not in seated]
    asked = seated | {invitation.player_id for invitation in invited}
    children, companions = [], []
    if player and match.free_seats and not match.public:
        children = [c for c in player.children.filter(is_active=True) if c.pk not in seated]
    if player and match.free_seats and held:
        familiar = (p for p in invitations.companions(player) if not (p.is_child and match.public))
        companions = [p for p in familiar if p.pk not in seated and p not in children]
    companions = [one for one in companions if not (match.rated and _why_unrated(one))]
    invited = invited if held else []
    hosting = bool(held) and kind.is_host(match, viewer.player_id)
    return {
        "link": origin + match.get_absolute_url(),
        "only_here": sharing.is_loopback(origin),
        "own": match.seat_of(viewer.player_id),
        "called": any(map(kind.awaits, held)),
        "being_called": list(filter(kind.awaits, match.seated)),
        "seconds_left": clocks.seconds_left(match),
        "free": match.free_seats,
        "empty_seats": range(match.free_seats - len(invited)),
        "host": next((s for s in match.people if s.holder_id == match.host_id), None),
        "hosting": hosting,
        "removed": match.removed.order_by(shown_name_key()) if hosting else [],
        "unapproved": contacts.unapproved_at(match, player).items() if player else [],
        "childs_table": bool(match.host and match.host.is_child),
        "unwelcome": "" if held else admission.why_unwelcome(match, player),
        "needs_account": match.rated and _why_unrated(player) == str(terms.NEEDS_AN_ACCOUNT),
        "will_not_count": _will_not_count(match, asked, player),
        "may_play_forced": forced.is_on(match.game, match.turn_seconds),
        "away_term": rating.AWAY,
        "limit_term": rating.DAILY_LIMIT,
        "invited": invited,
        "awaited": invited if match.starts_when_full else [],
        "asked": asked,
        "declined": {invitation.player_id for invitation in invited if invitation.declined},
        "children": children,
        "companions": companions,
        "may_have_friends": bool(held and player and not player.is_guest and not invited),
        "bots": [(level, BOT_AVATARS[level], STARS[level]) for level in BotLevel],
        "has_master": has_master(match.game),
        "name_length": NAME_LENGTH,
    }


def assigned_waiting_room(match: Match, viewer: Viewer, held: list[Seat]) -> dict[str, Any]:
    """Return the context of a table that waits for those to whom an event gave its seats."""
    wanted = any(map(kind_of(match).awaits, held))
    awaited = (seat for seat in match.seated if viewer.player_id and not seat.ready)
    children = [
        seat for seat in awaited if seat.player and viewer.player_id in seat.player.guardian_ids
    ]
    return {
        "called": wanted,
        "children": children,
        "seconds_left": clocks.seconds_left(match),
        "leads_on": bool(held and kind_of(match).pause_url(match)),
    }


def place_in_queue(seat: Seat | None, circle: Circle) -> dict[str, Any]:
    """Return how a wait for a quick match stands: its table, and who came if that is full."""
    if seat is None:
        return {"table": ""}
    match = seat.match
    came = [one for one in match.people if one != seat] if kind_of(match).awaits(seat) else []
    return {
        "table": match.get_absolute_url(),
        "code": match.code,
        "called": kind_of(match).awaits(seat),
        "others": [(naming.seat_name(one, circle), one.avatar_for(circle)) for one in came],
    }


def _will_not_count(match: Match, asked: set[int | None], player: Player | None) -> bool:
    """Return whether the daily limit keeps this game from counting for the viewer, if all come."""
    own = player.pk if player and (match.free_seats or player.pk in asked) else None
    over_limit = verdicts.over_the_limit(match, set(filter(None, [*asked, own])))
    return own in over_limit or match.size - len(over_limit) < 2


def _why_unrated(player: Player | None) -> str:
    return terms.why_unrated(Seat(player=player))
