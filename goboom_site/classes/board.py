"""The teacher's live page: every friendly table, and who is stuck, waiting or missing.

It is drawn by the clock and not by the moves, so busy tables cost it nothing. Of a match's state it
takes only whose turn it is.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.avatars import Avatar
from accounts.circles import Circle
from games.live import Page, Region, Viewer
from games.models import Ending, Match, Seat, naming, with_seats
from games.models.readable import is_readable
from games.models.titles import duration, game_and_goal
from games.tables import clocks
from games.tables.friendly import seconds_on_turn
from goboom_site.classes import presence
from tournaments.models import ClassTable, Club, Person, Role

FOLDER = "goboom_site/classes/board/"
STUCK_SECONDS = 45
MOST_NAMED = 60  # in each list of those who are not at a table


class ShownSeat(NamedTuple):
    pk: int
    name: str
    avatar: Avatar
    state: str  # stuck, away, turn, stand-in, left, won, or nothing
    waited: str  # for how long it has been their turn, once that is worth telling

    @property
    def needs_help(self) -> bool:
        return self.state in ("stuck", "away")


class BoardFeed:
    """The live feed of a class's page. Its key is the club's code, and its version the time."""

    name = "class"

    def versions(self, keys: Collection[str]) -> Mapping[str, int]:
        return dict.fromkeys(keys, int(time.time()))

    def render(self, key: str, viewers: Collection[Viewer]) -> tuple[int, Mapping[Viewer, Page]]:
        version = self.versions([key])[key]
        if (club := Club.objects.filter(code=key).first()) is None:
            return version, {}
        organisers = club.members.filter(role__gte=Role.ORGANISER).values_list("player", flat=True)
        pages = {}
        for viewer in (one for one in viewers if one.player_id in organisers):
            with translation.override(viewer.language):
                pages[viewer] = _page(club, Circle(viewer.player_id), version)
        return version, pages


board_feed = BoardFeed()


def _page(club: Club, circle: Circle, version: int) -> Page:
    children = list(presence.pupils_with_membership(club))
    names = {one.player_id: str(one) for one in children if one.player_id}
    found = club.class_tables.select_related("match").prefetch_related(with_seats("match__"))
    tables = {
        table: [_shown(seat, names, circle) for seat in table.match.seated]
        for table in found
        if is_readable(table.match)
    }
    lists = _whereabouts(children, [table.match for table in tables])
    in_trouble = tuple(
        (seat.name, table.number)
        for table, seats in tables.items()
        for seat in seats
        if seat.needs_help
    )
    counts = {"playing": len(lists["seated"]), "waiting": len(lists["waiting"])}
    counts["missing"] = len(children) - sum(counts.values()) - len(lists["elsewhere"])
    tiles = [_tile(club, table, seats) for table, seats in tables.items()]
    others = {
        name: (tuple(people[:MOST_NAMED]), len(people[MOST_NAMED:]))
        for name, people in lists.items()
        if people and name != "seated"
    }
    return Page(
        {"id": "board", "class": "stack", "data-version": version, "data-linger": 0},
        [
            Region("summary", f"{FOLDER}summary.html", in_trouble=in_trouble, **counts),
            Region("class-tables", f"{FOLDER}tables.html", code=club.code, tiles=tiles),
            Region("unseated", f"{FOLDER}unseated.html", code=club.code, **others),
        ],
    )


def _whereabouts(children: list[Person], matches: list[Match]) -> defaultdict[str, list[str]]:
    """Return the children's names by where they are."""
    playing = presence.playing([one.player_id for one in children if one.player_id])
    seated = {seat.player_id for match in matches for seat in match.seated if _is_in_play(seat)}
    lists = defaultdict[str, list[str]](list)
    for person in children:
        if not (child := person.player):
            where = "no_card"
        elif not presence.can_play(person):
            where = "shut_out"
        elif child.pk in playing:
            where = "seated" if child.pk in seated else "elsewhere"
        elif presence.is_here(child):
            where = "waiting"
        elif child.hide_presence:
            where = "hidden"
        else:
            where = "absent" if child.last_login else "never_in"
        lists[where].append(str(person))
    return lists


def _is_in_play(seat: Seat) -> bool:
    return not (seat.left_at or seat.match.finished_at)


def _shown(seat: Seat, names: Mapping[int, str], circle: Circle) -> ShownSeat:
    name = names.get(seat.player_id or 0) or naming.plain_name(seat, circle)
    seconds = seconds_on_turn(seat.match) if seat.has_turn else 0
    # In steps, so that the page stands still enough to be read.
    rounded = seconds - seconds % (15 if seconds < 60 else 60)
    waited = duration(rounded) if rounded else ""
    return ShownSeat(seat.pk, name, seat.avatar_for(circle), _state(seat, seconds), waited)


def _state(seat: Seat, seconds: int) -> str:
    if not _is_in_play(seat):
        return "left" if seat.left_at else "won" if seat.place == 1 else ""
    if seat.is_away:
        return "stand-in"
    if seat.player and not presence.is_here(seat.player):
        return "away"
    if seat.has_turn:
        return "stuck" if seconds >= STUCK_SECONDS or seat.missed else "turn"
    return ""


def _tile(club: Club, table: ClassTable, seats: list[ShownSeat]) -> Region:
    match = table.match
    return Region(
        f"class-table-{table.pk}",
        f"{FOLDER}table.html",
        code=club.code,
        pk=table.pk,
        number=table.number,
        url=match.get_absolute_url(),
        game=game_and_goal(match.rules),
        stage=_stage(match),
        is_over=bool(match.finished_at),
        needs_help=any(seat.needs_help for seat in seats),
        seats=tuple(seats),
    )


def _stage(match: Match) -> str:
    if match.finished_at:
        return _("Ended") if match.ended == Ending.ABANDONED else _("Finished")
    if clocks.is_paused(match):
        return _("Paused")
    if match.between_rounds:
        return _("Reading the scores")
    return _("Deal %(n)d") % {"n": match.round_number} if match.keeps_score else _("Playing")
