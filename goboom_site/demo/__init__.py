"""Sample data, for `goboom demo`."""

from collections.abc import Iterator

from accounts.models import Notification, Player
from goboom_site.demo import (
    club,
    daily,
    evening,
    family,
    friends,
    ladder,
    lobby,
    matches,
    puzzles,
    school,
    week,
)
from goboom_site.demo.matches import sample_matches, sample_players
from tournaments.news.events import FINAL_PLACE

__all__ = ["STEPS", "fill", "sample_matches", "sample_players"]

STEPS = matches.MATCHES + len(club.EVENTS) + evening.EVENINGS + 3


def fill(players: list[Player]) -> Iterator[object]:
    """Make all the sample data for these players, yielding once for each of the `STEPS`."""
    yield from sample_matches(players)
    matches.ask_for_reviews(players[0])
    yield from club.sample_events(players)
    yield from evening.sample_evenings(players)
    # All this was long ago, so only the last final places are still news.
    latest = Notification.objects.filter(kind=FINAL_PLACE.name).latest("pk").page
    Notification.objects.exclude(kind=FINAL_PLACE.name, page=latest).delete()
    yield evening.sample_cup(players)
    club.sample_people(players)
    week.sample_week(players)
    friends.sample_friends(players)
    puzzles.sample_puzzles(players[0])
    daily.sample_dailies(players)
    ladder.sample_climb(players[0])
    lobby.sample_lobby(players)
    yield family.sample_family(players)
    week.sample_childs_answer(players[0])
    yield school.sample_class(players)  # last, since the others take the only club
