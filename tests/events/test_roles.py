"""Every page and action of a club and its events, for each role and for outsiders."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import resolve

from tests.conftest import account, browser_of
from tests.events.events import club_of, decided, entrant, event_of, open_matches, worked
from tournaments import clubs, entries, organising, urls
from tournaments.models import Chair, Club, Entrant, Event, LogEntry, Member, Role

RANKS = ["anonymous", "outsider", "applicant", "member", "scorer", "organiser", "owner"]


@pytest.fixture
def world(db):
    players = {rank: account(rank) for rank in RANKS[1:]}
    owner, others = players["owner"], [account(f"other{n}") for n in range(5)]
    club = club_of(owner, *(players[rank] for rank in RANKS[3:6]), *others, public=True)
    for asking in (players["applicant"], newcomer := account("newcomer")):
        clubs.ask_to_join(club, asking)

    def member(player):
        return club.members.get(player=player).pk

    clubs.set_role(club, owner, member(players["scorer"]), Role.SCORER)
    clubs.set_role(club, owner, member(players["organiser"]), Role.ORGANISER)
    coming = event_of(
        *others[:2], club=club, start=False, check_in=True, starts_at="2099-01-01T00:00Z"
    )
    checking = event_of(*others[:2], club=club, start=False, check_in=True)
    running, paused = (event_of(*others[:4], club=club) for _ in range(2))
    decided(open_matches(running)[0])
    entries.sit_out(worked(running).code, others[1], entrant(running, others[1]).pk)
    organising.pause(paused.code, owner)
    idle = club_of(owner, *(players[rank] for rank in RANKS[3:6]), public=True)
    idle.members.filter(player=players["organiser"]).update(role=Role.ORGANISER)
    at, new, on = club.get_absolute_url(), coming.get_absolute_url(), running.get_absolute_url()
    one, table = {"id": entrant(running, others[0]).pk}, running.tables.get(outcome="")
    places = {f"place-{chair.entrant_id}": chair.number + 1 for chair in table.chairs.all()}
    settings = {"name": "New", "format": "mixer", "preset": "classic"}
    # Each with the least rank that may, and its form if it is an action.
    routes = [
        (at, "anonymous", None),
        (f"{at}members/", "member", None),
        (f"{at}settings/", "owner", None),
        (f"{at}settings/", "owner", {"name": "New"}),
        (f"{at}new-link/", "organiser", {}),
        (f"{at}role/", "organiser", {"id": member(newcomer), "role": 1}),
        (f"{at}role/", "organiser", {"id": member(others[0]), "role": 2}),
        (f"{at}role/", "owner", {"id": member(others[0]), "role": 3}),
        (f"{at}role/", "owner", {"id": member(others[0]), "role": 4}),
        (f"{at}remove/", "organiser", {"id": member(others[0])}),
        (f"{at}remove/", "organiser", {"id": member(newcomer)}),
        (f"{idle.get_absolute_url()}delete/", "owner", {}),
        (f"{at}events/new/", "organiser", None),
        (f"{at}events/new/", "organiser", settings),
        *(
            (f"{on}{page}", "anonymous", None)
            for page in ("", "stream/", "standings/", "rounds/1/")
        ),
        (f"{on}entrants/{one['id']}/", "anonymous", None),
        (f"{new}calendar.ics", "anonymous", None),
        (f"{on}log/", "member", None),
        (f"{on}desk/", "scorer", None),
        (f"{new}edit/", "organiser", None),
        (f"{new}edit/", "organiser", settings),
        (f"{new}enter/", "member", lambda player: {"id": (player or owner).pk}),
        (f"{new}enter/", "organiser", {"id": others[4].pk}),
        (
            f"{at}add-child/",
            "member",
            lambda player: {"id": account("kid", parent=player or owner).pk},
        ),
        (f"{new}bots/", "organiser", {"number": 1, "level": "tips"}),
        (f"{new}seed/", "organiser", {"id": entrant(coming, others[0]).pk, "seed": 1}),
        (f"{checking.get_absolute_url()}check-in/", "scorer", {"id": checking.entrants.first().pk}),
        (
            f"{event_of(*others[:2], club=club, start=False).get_absolute_url()}start/",
            "organiser",
            {},
        ),
        (f"{on}sit-out/", "organiser", one),
        (f"{on}come-back/", "organiser", {"id": entrant(running, others[1]).pk}),
        (f"{on}withdraw/", "organiser", one),
        (f"{on}pause/", "organiser", {}),
        (f"{paused.get_absolute_url()}resume/", "organiser", {}),
        (f"{on}more-time/", "organiser", {"minutes": 5}),
        (f"{on}rounds/", "organiser", {"rounds": 5}),
        (f"{on}cancel/", "organiser", {}),
        (f"{on}tables/{table.pk}/award/", "scorer", None),
        (f"{on}tables/{table.pk}/award/", "scorer", places),
    ]
    checking.entrants.update(checked_in=False)
    return players, routes


def everything():
    return [list(m.objects.values()) for m in (Club, Member, Event, Entrant, Chair, LogEntry)]


@pytest.mark.parametrize("public", [True, False])
@pytest.mark.parametrize("rank", RANKS)
def test_each_may_do_what_its_role_allows_and_nothing_more(world, rank, public):
    players, routes = world
    Club.objects.update(public=public)
    player = players.get(rank)
    client, blind = browser_of(player) if player else Client(), not public and RANKS.index(rank) < 3
    for address, least, form in routes:
        allowed = RANKS.index(rank) >= RANKS.index(least) and not blind
        with transaction.atomic():
            before, data = everything(), form(player) if callable(form) else form
            response = client.get(address) if form is None else client.post(address, data)
            if allowed:
                assert response.status_code == (200 if form is None else 302), (address, data)
            elif form is None and not player:
                assert response.url.startswith("/sign-in/"), address
            else:
                assert response.status_code == (404 if blind else 403), (address, data)
            assert (everything() != before) == (allowed and form is not None), (address, data)
            transaction.set_rollback(True)


def test_no_route_is_left_out(world):
    tried = {resolve(address).route.split("<slug:code>/")[1] for address, _, _ in world[1]}
    assert tried | {"ask/"} == {str(one.pattern) for one in urls.of_club + urls.of_event}
