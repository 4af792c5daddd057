"""Everything about an account, as a zip file made a piece at a time."""

import json
from collections.abc import Iterable, Iterator
from io import RawIOBase
from typing import Any
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F
from django.forms import model_to_dict
from django.utils import timezone

from accounts.circles import Circle
from accounts.models import BOOLEAN_PREFERENCES, Friendship, Player, Report, published_name
from accounts.notifications import choices, inbox
from accounts.notifications.push import subscriptions
from games.exercises import mistakes
from games.history import Filters, History, exports, spoilers
from games.models import Seat
from games.models.daily import outcomes_of
from tournaments.models import Person

DETAILS = ["username", "display_name", "email", "date_joined", "last_login", "is_private", "is_bot"]
DETAILS += ["seen_at"]
OF_A_PUZZLE = ["puzzle", "moves", "wrong", "solved", "counted_at", "rating"]
OF_A_MISTAKE = ["found", "found_with", "wrong"]
OF_A_MOVE = {
    "match": F("move__round__match__code"),
    "round": F("move__round__number"),
    "number": F("move__number"),
}


class StreamBuffer(RawIOBase):
    """A file that cannot seek, so that `zipfile` writes straight through."""

    def __init__(self) -> None:
        self.unsent = bytearray()

    def write(self, data: Any) -> int:
        self.unsent += data
        return len(data)

    def take(self) -> bytes:
        """Return what has been written since the last call."""
        data, self.unsent = self.unsent, bytearray()
        return bytes(data)


def archive_of(player: Player, asker: Player | None = None) -> Iterator[bytes]:
    """Yield the pieces of a zip of the player's details, matches and records.

    `asker` is the guardian who will read it, if the player will not.
    """
    harmless = spoilers.harmless_results((asker or player).pk)
    history, buffer = History(player, player), StreamBuffer()
    details = json.dumps(
        _details(player, history.circle), cls=DjangoJSONEncoder, ensure_ascii=False, indent=2
    )
    files: dict[str, Iterable[str]] = {
        "account.json": [details],
        "matches.csv": exports.as_csv(history, Filters()),
        "records.jsonl": exports.as_records(history, Filters(), harmless),
    }
    with ZipFile(buffer, "w") as archive:
        for name, pieces in files.items():
            entry = ZipInfo(name, timezone.localtime().timetuple()[:6])
            entry.compress_type = ZIP_DEFLATED
            with archive.open(entry, "w") as file:
                for piece in pieces:
                    file.write(piece.encode())
                    yield buffer.take()
    yield buffer.take()


def _details(player: Player, circle: Circle) -> dict[str, object]:
    """Return all but the matches. Like any page, it keeps a child and a stranger's words apart."""
    reported = Report.objects.filter(reporter=player).select_related("player")
    contacts = player.contacts.select_related("other")
    friendships = Friendship.objects.of(player).select_related("asker", "asked")
    entries = list(player.entries.values("event__code", "event__name", "presence", "place"))
    club_reports = player.club_reports.values("name", "made_at")
    if player.is_child:  # who is a stranger to a club that it has left
        own = player.entries.filter(event__club__members__player=player)
        named = set(own.values_list("event__code", flat=True))
        for entry in (one for one in entries if one["event__code"] not in named):
            entry["event__name"] = ""
    in_groups = Person.objects.filter(player=player, club__members__player=player).exclude(group="")
    trophies = player.trophies.order_by("won_at", "key")
    under_way = Seat.objects.held_by(player).filter(match__finished_at=None)
    shared = player.shared_seats.filter(player=None).values_list("label", flat=True)
    return {
        **{name: getattr(player, name) for name in DETAILS},
        "avatar": player.avatar._asdict(),
        "settings": {
            published_name(name): getattr(player, name) for name in [*BOOLEAN_PREFERENCES, "theme"]
        },
        "parent": player.parent.name if player.parent else None,
        "second_guardian": player.second_guardian.name if player.second_guardian else None,
        "contacts": [{"name": circle.name_of(one.other), "answer": one.answer} for one in contacts],
        "friends": [
            {"name": one.other_than(player).name, "you_asked": one.asker == player}
            | {"answer": "taken back" if one.taken_back else one.answer}
            for one in friendships
        ],
        "children": list(player.children.values("username", "display_name")),
        "ratings": list(player.ratings.values("game", "month", "mu", "sigma", "matches")),
        "trophies": list(trophies.values("key", "won_at", "match__code", "event_url")),
        "tables_under_way": [seat.match.code for seat in under_way],
        "holidays": list(player.holidays.order_by("pk").values("starts_at", "ends_at")),
        "puzzles": list(player.puzzle_attempts.order_by("pk").values(*OF_A_PUZZLE)),
        "mistakes_tried": list(mistakes.attempts_of(player).values(*OF_A_MISTAKE, **OF_A_MOVE)),
        "daily_deals": [
            {"date": one.day.date, "match": one.match.code, "is_late": one.is_late}
            | {"points": one.points, "deals": [deal._asdict() for deal in outcomes_of(one.deals)]}
            | {"cards_hidden_until": one.day.over_at}
            for one in player.daily_tries.select_related("day", "match").order_by("day__date")
        ],
        "invited_to": list(player.invitations.values_list("match__code", flat=True)),
        "names_typed_for_others": sorted(set(shared)),
        "score_pads": list(player.pads.values("options", "players", "sheet", "created_at")),
        "clubs": list(player.memberships.values("club__name", "role", "joined_at")),
        "groups": list(in_groups.values("club__name", "group")),
        "removed_from_clubs": list(player.removed_from_clubs.values_list("code", flat=True)),
        "tournaments": entries,
        "answers": list(player.answers.order_by("pk").values("event__code", "reply")),
        "announcements": list(player.announcements.values("club__code", "words", "posted_at")),
        "has_calendar_address": hasattr(player, "calendar_link"),
        "blocked": [circle.name_of(one.blocked) for one in player.blocks.select_related("blocked")],
        "reports_made": [
            {"name": one.name if circle.knows(one.player) else circle.name_of(one.player)}
            | {"made_at": one.made_at}
            for one in reported
        ],
        "clubs_reported": list(club_reports),
        "reports_about": list(Report.objects.filter(player=player).values("name", "made_at")),
        "notifications": model_to_dict(choices.settings_of(player), exclude=["player"]),
        "news_of_children": {
            child.username: wants for child, wants in choices.news_of_children(player).items()
        },
        "inbox": [
            {"title": told.message().title, "made_at": told.notification.made_at}
            | {"read_at": told.notification.read_at}
            for told in inbox.news_for(player)
        ],
        "push_subscriptions": [
            {"service": urlsplit(one.endpoint).hostname, "made_at": one.made_at}
            for one in subscriptions.current(player.push_subscriptions.all())
        ],
        "tokens": list(player.tokens.values("name", "made_at", "used_on")),
    }
