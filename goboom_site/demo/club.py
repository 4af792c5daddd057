"""A sample club, with a finished tournament of each format, one over days, and two to come."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from random import Random
from typing import Any

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from accounts.models import Player
from games.models import BotLevel
from goboom_site.demo import ways
from tournaments.clubs import membership
from tournaments.events import byes, entries, organising, running
from tournaments.models import Club, Event, Person

SHORT = {"game": "classic", "rounds": 2}
# Each with the number of the sample players who enter, and of the bots.
EVENTS: Mapping[str, tuple[int, int, dict[str, Any]]] = {
    "Sample round robin": (5, 0, {"format": "round_robin", "options": {"game": "duel"}}),
    "Sample double elimination": (7, 0, {"format": "double"}),
    "Sample knockout": (8, 3, {"format": "knockout", "third_place": True}),
    "Sample Swiss": (8, 1, {"format": "swiss", "options": SHORT | {"game": "eights"}}),
    "Sample mixer": (8, 7, {"table_size": 4, "finale": "table"}),
}


def sample_events(players: list[Player]) -> Iterator[Event]:
    """Found the sample club and play its tournaments, yielding each as it ends."""
    owner, chance = players[0], Random()
    about = "Sample data. Bots played every match for its members."
    club = membership.create(owner, name="Sample club", about=about, public=True)
    for player in players[1:]:
        membership.join(club, player)
    ways.sample_arena(club, players[:5], chance)
    for name, (people, bots, settings) in EVENTS.items():
        usual = {"name": name, "options": SHORT, "table_size": 2, "rounds": 3}
        event = organising.create(club, owner, **usual | settings)
        for player in players[:people]:
            entries.enter(event.code, player, player)
        entries.add_bots(event.code, owner, bots, BotLevel.TIPS)
        organising.start(event.code, owner)
        _play(event, chance)
        yield event
    ways.sample_cup_over_days(club, players[:4], chance)
    next_week = (timezone.now() + timedelta(days=7)).replace(hour=18, minute=0, second=0)
    event = organising.create(
        club, owner, name="Sample mixer to come", options=SHORT, starts_at=next_week
    )
    entries.enter(event.code, owner, owner)
    for level, bots in {BotLevel.GENTLE: 3, BotLevel.TIPS: 2, BotLevel.STRONG: 2}.items():
        entries.add_bots(event.code, owner, bots, level)  # so that the owner can start it and play
    byes.grant(event.code, owner, event.entrants.latest("pk").pk, number=2, halves=1)


def sample_people(players: list[Player]) -> None:
    """Give the club somebody who asks to join, and a member who is on its roster too."""
    club = Club.objects.get()
    Person.objects.add_to_roster(club, [Person(name="Reed (sample)", player=players[1])])
    newcomer = Player.objects.create(
        username="sample-newt", display_name="Newt (sample)", password=make_password(None)
    )
    membership.ask_to_join(club, newcomer)


def _play(event: Event, chance: Random) -> None:
    """Play an event to its end, through the same steps as the worker, with no pauses."""
    while not Event.objects.get(pk=event.pk).ended_at:
        running.advance(event.code)
        for code in event.open_match_codes():
            ways.play_table(code, chance)
