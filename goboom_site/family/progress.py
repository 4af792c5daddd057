"""How far children have got with lessons, puzzles, the ladder and games, for their guardians."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, Max, Q

from games.coach.lessons import LESSONS
from games.models import Character, Kind, PuzzleAttempt, Result
from games.models.titles import title_of


@dataclass
class Progress:
    """One child's figures."""

    lessons: set[str] = field(default_factory=set)  # the games whose lesson it has finished
    puzzles_tried: int = 0
    puzzles_solved: int = 0  # at the first try
    rungs: int = 0
    games: int = 0  # that came to a result, but for lessons
    wins: int = 0
    last_active: datetime | None = None  # the end of its latest match or puzzle

    all_lessons, all_rungs = len(LESSONS), len(Character)

    @property
    def lesson_titles(self) -> list[str]:
        return [str(title_of(game)) for game in LESSONS if game in self.lessons]

    def note_activity(self, when: datetime) -> None:
        self.last_active = max(when, self.last_active or when)


def progress_of(ids: Collection[int]) -> dict[int, Progress]:
    """Return the progress of each of these players, in four queries."""
    found = {pk: Progress() for pk in ids}
    results = Result.objects.filter(player__in=ids).exclude(place=None).order_by()
    is_lesson = Q(match__kind=Kind.LESSON)
    for pk, game in results.filter(is_lesson, left=False).values_list("player", "game").distinct():
        found[pk].lessons.add(game)
    for pk, games, wins, last in results.values_list("player").annotate(
        games=Count("pk", filter=~is_lesson),
        wins=Count("pk", filter=~is_lesson & Q(place=1)),
        last=Max("finished_at"),
    ):
        found[pk].games, found[pk].wins = games, wins
        found[pk].note_activity(last)
    won = results.filter(place=1, match__kind=Kind.LADDER, match__seats__bot__in=Character.values)
    for pk, bot in won.values_list("player", "match__seats__bot").distinct():
        found[pk].rungs = max(found[pk].rungs, Character(bot).rung)
    attempts = PuzzleAttempt.objects.filter(player__in=ids).exclude(counted_at=None).order_by()
    for pk, tried, solved, last in attempts.values_list("player").annotate(
        tried=Count("pk"), first_time=Count("pk", filter=Q(solved=True)), last=Max("counted_at")
    ):
        found[pk].puzzles_tried, found[pk].puzzles_solved = tried, solved
        found[pk].note_activity(last)
    return found
