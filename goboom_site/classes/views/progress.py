"""The progress of a class, as a page and as a file. Each shows only the viewer's own charges."""

from django.http import HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_safe

from accounts.models import guarded_by
from games import live
from games.history.exports import csv_lines
from games.tables.refusals import NotAllowed
from goboom_site.family.progress import Progress, progress_of
from tournaments.clubs import groups
from tournaments.models import Person, Role
from tournaments.views.access import Visit, in_club

COLUMNS = [
    *("name", "group", "lessons", "lessons_finished", "puzzles_tried", "puzzles_solved"),
    *("ladder_rungs", "games_played", "games_won", "last_active"),
]


def _rows(visit: Visit) -> list[tuple[Person, Progress]]:
    """Return the class's children whom the viewer looks after, by name."""
    if visit.player is None or visit.player.is_child:
        raise NotAllowed(_("This page is for teachers and parents."))
    own = list(groups.pupils(visit.club).filter(guarded_by(visit.player.pk, path="player__")))
    found = progress_of([one.player_id or 0 for one in own])
    return [(one, found[one.player_id or 0]) for one in own]


@require_safe
@in_club(Role.MEMBER)
def progress(visit: Visit) -> HttpResponseBase:
    rows = _rows(visit)
    others = groups.pupils(visit.club).count() - len(rows) if visit.role.is_organiser else 0
    return visit.render("goboom_site/classes/progress.html", rows=rows, others=others)


@require_GET
@in_club(Role.MEMBER)
def export(visit: Visit) -> HttpResponseBase:
    lines = csv_lines([COLUMNS, *(_line(person, done) for person, done in _rows(visit))])
    pieces = ["\N{BYTE ORDER MARK}", lines]  # or Excel misreads every accent
    return live.download(visit.request, "goboom-progress.csv", "text/csv; charset=utf-8", pieces)


def _line(person: Person, done: Progress) -> list[object]:
    return [
        *(str(person), person.group, len(done.lessons), ", ".join(done.lesson_titles)),
        *(done.puzzles_tried, done.puzzles_solved, done.rungs, done.games, done.wins),
        done.last_active and timezone.localdate(done.last_active),
    ]
