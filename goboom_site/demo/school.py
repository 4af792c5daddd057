"""A sample class in two groups, with some progress, a parent, and a lesson that is under way."""

from random import Random

from django.utils import timezone

from accounts.models import Player
from games.tables import opening
from games.tables.locking import locked_match
from goboom_site.classes import friendly, year_end
from goboom_site.demo.ladder import sample_climb
from goboom_site.demo.matches import play_out
from goboom_site.demo.puzzles import sample_puzzles
from goboom_site.family import guardians
from tournaments.clubs import membership, sign_in_cards
from tournaments.events import organising
from tournaments.models import Club, Person

GROUPS = {
    "Robins": ["Clover", "Daisy", "Fern", "Heather", "Ivy", "Moss"],
    "Wrens": ["Poppy", "Sage", "Sorrel", "Tansy", "Thyme", "Violet"],
}
HERE = 9


def sample_class(players: list[Player]) -> Club:
    """Make the first player a teacher, and the second the parent of one pupil."""
    teacher, parent = players[:2]
    club = membership.create(teacher, name="Sample class", about="Sample data.")
    listed = [
        Person(name=f"{name} (sample)", nickname=f"{name} (sample)", group=group, is_child=True)
        for group, names in GROUPS.items()
        for name in names
    ]
    _newcomer, *others = Person.objects.add_to_roster(club, listed)
    cards = sign_in_cards.make_cards(club, teacher, [one.pk for one in others])
    pupils = [card.person.player for card in cards if card.person.player]
    for pupil in pupils[: HERE - 2]:
        with locked_match(opening.first_game(pupil).code) as match:
            play_out(match, Random())
    sample_puzzles(pupils[1])
    sample_climb(pupils[2])
    year_end.make_links(club, teacher)
    guardians.use_link(parent, year_end.open_links(club, teacher)[0][1])
    organising.create(
        club, teacher, name="Sample class cup", options={"game": "classic", "rounds": 1}
    )

    now = timezone.now()
    Player.objects.filter(pk__in=[one.pk for one in pupils[:HERE]]).update(
        seen_at=now, last_login=now
    )
    first, *_playing = friendly.seat_whoever_is_here(club, teacher, "quick", 3)
    with locked_match(first.match.code) as match:
        play_out(match, Random())
    return club
