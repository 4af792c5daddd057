"""Seating a class for friendly games, and helping or ending its tables."""

from collections.abc import Iterable
from itertools import count
from random import Random

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Block, Player
from games.engine.rulebook import GAMES
from games.tables import assigned, friendly
from games.tables.presets import PRESETS
from games.tables.refusals import StaleRequest
from goboom_site.classes import presence
from goboom_site.classes.seating import even_tables
from tournaments.models import Classroom, ClassTable, Club, Role
from tournaments.models.rights import require

MOST_AT_ONCE = 120  # children, since each table is dealt while the teacher waits


@transaction.atomic
def seat_whoever_is_here(
    club: Club, actor: Player | None, preset: str, table_size: int, group: str = ""
) -> list[ClassTable]:
    """Deal to the children who are here and not playing, and return their new tables.

    Tables that are over or deserted make way for them. The choices are kept for the next time.
    """
    require(club.lock(), actor, Role.ORGANISER)
    choices = {"preset": preset, "table_size": table_size}
    Classroom.objects.update_or_create(club=club, defaults=choices)
    if not (children := _free_children(club, group)):
        return []
    is_done = ~Q(match__finished_at=None) | Q(match__changed_at__lte=presence.deserted_before())
    _clear(club.class_tables.filter(is_done))
    options = PRESETS[preset].options
    size = min(table_size, GAMES[options["game"]].players[-1])
    seating = even_tables([*children], size, Block.objects.among(children), Random())
    taken = set(club.class_tables.values_list("number", flat=True))
    numbers = (number for number in count(1) if number not in taken)
    return [
        club.class_tables.create(
            number=next(numbers), match=friendly.deal_to([children[pk] for pk in ids], options)
        )
        for ids in seating
    ]


def _free_children(club: Club, group: str) -> dict[int, Player]:
    able = filter(presence.can_play, presence.pupils_with_membership(club, group))
    here = {
        one.player.pk: one.player for one in able if one.player and presence.is_here(one.player)
    }
    playing = presence.playing(here)
    return dict([(pk, child) for pk, child in here.items() if pk not in playing][:MOST_AT_ONCE])


def let_a_bot_stand_in(club: Club, actor: Player | None, seat_id: int) -> None:
    require(club, actor, Role.ORGANISER)
    if (table := club.class_tables.filter(match__seats=seat_id).first()) is None:
        raise StaleRequest(_("That table has gone."))
    friendly.stand_in(table.match.code, seat_id)


@transaction.atomic
def end_table(club: Club, actor: Player | None, table_id: int) -> None:
    """End one table without a result, which frees its children to be seated again."""
    require(club.lock(), actor, Role.ORGANISER)
    _clear(club.class_tables.filter(pk=table_id))


@transaction.atomic
def end_lesson(club: Club, actor: Player | None) -> None:
    """End every table, and clear the page."""
    require(club.lock(), actor, Role.ORGANISER)
    _clear(club.class_tables.all())


def _clear(tables: Iterable[ClassTable]) -> None:
    for table in sorted(tables, key=lambda table: table.match_id):  # in one order, against deadlock
        if not table.match.finished_at:
            assigned.stop(table.match.code)
        table.delete()
