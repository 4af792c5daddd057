"""Club nights in a room, on hands from matches that bots really play."""

from collections.abc import Iterator
from datetime import timedelta
from random import Random

from django.db.models import F

from accounts.models import Player
from games import engine
from games.bots import BOTS
from games.engine.rulebook import GAMES
from games.history import totals
from games.models import Match, Result
from games.pad.hands import BOOM
from games.pad.sheet import Sheet
from tournaments.events import organising, running
from tournaments.events.room import door, drafts, scores
from tournaments.models import Club, Event, Person

GROWN_UPS = ["Oak", "Ash", "Elm", "Birch", "Rowan", "Willow", "Cedar"]
CHILDREN = ["Acorn", "Conker", "Catkin"]
EVENINGS = 3
CUP_ROUNDS = 2  # that have been played


def sample_evenings(players: list[Player]) -> Iterator[Event]:
    """Hold a season of nights at the sample club, yielding each as it ends."""
    owner, club, chance = players[0], Club.objects.get(), Random()
    earlier = club.seasons.create(name="Sample online season", is_over=True)
    club.events.exclude(ended_at=None).update(season=earlier)
    season = club.seasons.create(name="Sample season", best=2)
    roster = Person.objects.add_to_roster(
        club,
        [
            Person(name=f"{name} (sample)", is_child=name in CHILDREN, nickname=f"{name} (sample)")
            for name in GROWN_UPS + CHILDREN
        ],
    )
    for number in range(1, EVENINGS + 1):
        event = organising.create(
            club,
            owner,
            name=f"Sample club night {number}",
            options={"game": "classic", "rounds": 3},
            rounds=3,
            in_room=True,
            childrens_prizes=True,
            season=season,
        )
        for person in chance.sample(roster, len(roster) - 1):
            door.tick_in(event.code, owner, person.pk, None)
        for player in players[:6]:
            door.tick_in(event.code, owner, None, player.pk)
        organising.start(event.code, owner)
        _hold(event, owner, chance)
        _backdate(event, timedelta(weeks=2 * (EVENINGS - number), days=1))
        yield event


def sample_cup(players: list[Player]) -> Event:
    """Leave a double elimination halfway through, for a bracket and a desk that are in use."""
    owner, club, chance = players[0], Club.objects.get(), Random()
    event = organising.create(
        club,
        owner,
        name="Sample cup",
        options={"game": "classic", "rounds": 1},
        format="double",
        table_size=2,
        in_room=True,
    )
    for player in players:
        door.tick_in(event.code, owner, None, player.pk)
    for person in club.people.filter(is_child=False, player=None)[:5]:
        door.tick_in(event.code, owner, person.pk, None)
    organising.start(event.code, owner)
    for _round in range(CUP_ROUNDS):
        _publish(event, owner)
        _score(event, owner, chance)
    _publish(event, owner)
    return event


def _hold(event: Event, organiser: Player, chance: Random) -> None:
    while _publish(event, organiser):
        _score(event, organiser, chance)


def _publish(event: Event, organiser: Player) -> bool:
    """Draw the next round and publish it. Return whether there was one."""
    running.advance(event.code)
    if draft := event.tables.filter(published=False).first():
        drafts.publish(event.code, organiser, draft.pk)
    return bool(draft)


def _score(event: Event, organiser: Player, chance: Random) -> None:
    for table in event.tables.filter(outcome=""):
        sheet = _played(scores.sheet_at(event, table), chance)
        scores.enter_slip(event.code, organiser, table.pk, sheet)


def _played(sheet: Sheet, chance: Random) -> Sheet:
    rules, pack = sheet.rules, GAMES[sheet.rules.game].pack(sheet.rules)
    while not sheet.is_over:
        state = engine.deal(
            rules, (len(sheet.deals) - 1) % rules.players, chance.sample(pack, len(pack))
        )
        while state.turn is not None:
            view = engine.view_of(state, state.turn, sheet.totals)
            state = engine.play(state, BOTS["tips"](view, chance))
        held = [" ".join(hand) or BOOM for hand in state.hands]
        sheet = Sheet(rules, sheet.names, [*sheet.to_json()["deals"], held])
    return sheet


def _backdate(event: Event, ago: timedelta) -> None:
    played = event.tables.values("match")
    Event.objects.filter(pk=event.pk).update(
        started_at=F("started_at") - ago, ended_at=F("ended_at") - ago
    )
    Match.objects.filter(pk__in=played).update(
        started_at=F("started_at") - ago, finished_at=F("finished_at") - ago
    )
    with totals.changing(results := Result.objects.filter(match__in=played)):
        results.update(finished_at=F("finished_at") - ago)
    event.log.update(at=F("at") - ago)
