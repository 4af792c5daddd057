"""Clubs and events in the database, moved along as the worker would."""

from datetime import timedelta

from django.utils import timezone

from games.models import Match
from games.tables import assigned, heartbeat, play, presence
from games.tasks import settling, turns
from tests.conftest import account
from tournaments import tasks as event_tasks
from tournaments.clubs import membership
from tournaments.display.names import Audience
from tournaments.display.overview import Overview
from tournaments.events import entries, organising
from tournaments.models import Event, Role

SHORT = {"game": "classic", "rounds": 1, "hand_size": 3}


def club_of(owner, *members, public=False):
    club = membership.create(owner, name="Sample club", public=public)
    for member in members:
        membership.join(club, member)
    return club


def owner_of(club):
    return club.members.get(role=Role.OWNER).player


def people(count):
    return [account(f"Sample{number}") for number in range(count)]


def event_of(*players, bots=0, start=True, club=None, **settings):
    """The first player owns the club, and all enter."""
    club = club or club_of(*players)
    usual = {"name": "Sample cup", "options": SHORT, "table_size": 2, "rounds": 2}
    event = organising.create(club, owner_of(club), **usual | settings)
    for player in players:
        entries.enter(event.code, player, player)
    entries.add_bots(event.code, owner_of(club), bots, "tips")
    if start:
        organising.start(event.code, owner_of(club))
    return worked(event)


def worked(event):
    """After all that the worker would do, short of moving for anybody."""
    for _ in range(20):
        settling.settle_the_rest()
        if not Event.objects.filter(pk=event.pk, due_at__lte=timezone.now()).exists():
            return Event.objects.get(pk=event.pk)
        event_tasks.advance(event.code)
    raise AssertionError("it stays due")


def entrant(event, player):
    return event.entrants.get(player=player)


def open_matches(event):
    return [table.match for table in event.tables.filter(outcome="")]


def match_of(event, player):
    return entrant(event, player).assignments.latest("round").table.match


def step(match):
    match = Match.objects.get(pk=match.pk)
    turns.take_next_step(match.code, match.version)
    return Match.objects.get(pk=match.pk)


def all_come(match):
    for seat in match.people:
        assigned.arrive(match.code, seat.player)
    return step(match)


def time_is_up(match):
    Match.objects.filter(pk=match.pk).update(due_at=timezone.now() - timedelta(seconds=1))
    heartbeat.beat()
    return step(match)


def decided(match):
    """The player who signed up first wins, as the others resign."""
    match = all_come(match)
    for seat in sorted(match.people, key=lambda seat: -seat.player_id)[: match.size - 1]:
        presence.resign(match.code, seat.player, seat.pk)


def played_out(match, *movers):
    """These players make their own moves, and everybody else's time runs out."""
    while not match.finished_at:
        seat = next((seat for seat in match.seated if seat.has_turn), None)
        if seat and seat.player in movers:
            move = match.view_from(seat.number).legal[0]
            match = play.make_move(match.code, move, match.version, seat.player)
        else:
            match = time_is_up(match) if match.on_clock else step(match)
    return match


def played_to_the_end(event):
    while not (event := worked(event)).ended_at:
        matches = open_matches(event)
        assert matches
        for match in matches:
            if len(match.people) == match.size:
                decided(match)
            else:
                match = all_come(match)
                while not match.finished_at:
                    match = time_is_up(match) if match.on_clock else step(match)
    return event


def scores(event):
    return {str(name): line.score for line, name in Overview(event, Audience.MEMBERS).standings}


def logged_actions(event):
    return [str(entry) for entry in event.log.order_by("pk")]
