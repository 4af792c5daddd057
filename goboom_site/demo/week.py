"""The sample club's week: a series with answers, announcements, and a final to come."""

from datetime import time, timedelta

from django.utils import timezone

from accounts.models import Player
from tournaments.clubs import announcements, finals, membership, series
from tournaments.events import answers, organising
from tournaments.models import Club, Repeat, Reply, Series
from tournaments.news.dates import INVITED

ROOM = {"in_room": True, "options": {"game": "classic", "rounds": 3}, "rounds": 3}
VENUE = "The sample hall, 1 Example Street"


def sample_week(players: list[Player]) -> None:
    """Plan the sample club's next weeks."""
    owner, club = players[0], Club.objects.get()
    season = club.seasons.get(is_over=False)
    description = "Sample data. Doors open half an hour before.\nRules: https://example.org/rules"
    weekly = series.create(
        club,
        owner,
        settings=ROOM | {"name": "Sample club night", "venue": VENUE, "description": description},
        season=season,
        repeat=Repeat.WEEKLY,
        first=club.today + timedelta(days=3),
        time=time(19),
        until=None,
    )
    first, _second, skipped, moved, *_rest = weekly.events.order_by("starts_at")
    said = [Reply.COMING, Reply.COMING, Reply.MAYBE, Reply.COMING, Reply.NO]
    for player, reply in zip(players[1:], said, strict=False):
        answers.answer(first.code, player, player, reply)
    organising.cancel(skipped.code, owner, "Sample reason: the hall is being painted.")
    assert moved.starts_at
    organising.edit(moved.code, owner, starts_at=moved.starts_at + timedelta(days=1))
    _plan_final(club, owner)
    announcements.post(club, owner, words="Sample notice: bring a pack of cards.", pinned=True)
    announcements.post(club, owner, words="Sample news: the final has its date and its players.")
    INVITED.tell_all_due()


def sample_childs_answer(parent: Player) -> None:
    """Put the sample child in the club, and say that it is coming to the next night."""
    child, weekly = Player.objects.get(username="sample-child"), Series.objects.get()
    membership.add_child(weekly.club, parent, child.pk)
    answers.answer(weekly.events.earliest("starts_at").code, parent, child, Reply.COMING)


def _plan_final(club: Club, owner: Player) -> None:
    season = club.seasons.get(is_over=False)
    in_ten_weeks = (timezone.now() + timedelta(weeks=10)).replace(hour=14, minute=0, second=0)
    final = organising.create(
        club,
        owner,
        **ROOM,
        name="Sample final",
        venue=VENUE,
        format="knockout",
        table_size=2,
        starts_at=in_ten_weeks,
    )
    finals.take_entrants(final.code, owner, season, top=8)
