"""Every page and action of a club and its events, for each role and for outsiders."""

from datetime import UTC, datetime

import pytest
from django.db import transaction
from django.test import Client
from django.urls import resolve

from tests.conftest import account, browser_of
from tests.rig.pages import Page
from tests.tournaments.room_setups import evening, old_round_robin, played, published, slip, walk_in
from tests.tournaments.setups import club_of, decided, entrant, event_of, open_matches, worked
from tests.tournaments.week_setups import weekly
from tournaments import urls
from tournaments.clubs import announcements, membership, people
from tournaments.events import corrections, entries, organising
from tournaments.events.room import drafts, scores
from tournaments.forms.importing import fingerprint
from tournaments.models import (
    Announcement,
    Assignment,
    Club,
    Entrant,
    Event,
    LogEntry,
    Member,
    Person,
    Role,
    Season,
    Upload,
    Wish,
)
from tournaments.roster import read_roster

RANKS = ["anonymous", "outsider", "applicant", "member", "scorer", "organiser", "owner"]


@pytest.fixture
def world(db):
    players = {rank: account(rank) for rank in RANKS[1:]}
    owner, others = players["owner"], [account(f"other{n}") for n in range(5)]
    club = club_of(owner, *(players[rank] for rank in RANKS[3:6]), *others, public=True)
    for asking in (players["applicant"], newcomer := account("newcomer")):
        membership.ask_to_join(club, asking)

    def member(player):
        return club.members.get(player=player).pk

    membership.set_role(club, owner, member(players["scorer"]), Role.SCORER)
    membership.set_role(club, owner, member(players["organiser"]), Role.ORGANISER)
    far_off = datetime(2099, 1, 1, tzinfo=UTC)
    coming = event_of(*others[:2], club=club, start=False, check_in=True, starts_at=far_off)
    checking = event_of(*others[:2], club=club, start=False, check_in=True)
    running, paused = (event_of(*others[:4], club=club) for _ in range(2))
    decided(open_matches(running)[0])
    entries.sit_out(worked(running).code, others[1], entrant(running, others[1]).pk)
    organising.pause(paused.code, owner)
    idle = club_of(owner, *(players[rank] for rank in RANKS[3:6]), public=True)
    idle.members.filter(player=players["organiser"]).update(role=Role.ORGANISER)
    at, new, on = club.get_absolute_url(), coming.get_absolute_url(), running.get_absolute_url()
    one, table = {"id": entrant(running, others[0]).pk}, running.tables.get(outcome="")
    places = {
        f"place-{assignment.entrant_id}": assignment.number + 1
        for assignment in table.assignments.all()
    }
    settings = {"name": "New", "format": "mixer", "preset": "classic"}
    # Each with the least rank that may, and its form if it is an action.
    routes = [
        (at, "anonymous", None),
        (f"{at}leaderboard/", "anonymous", None),
        (f"{at}members/", "member", None),
        (f"{at}roster/tick/", "organiser", None),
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
    routes += room_routes(club, owner, others[4]) + week_routes(club, owner, others, settings)
    checking.entrants.update(checked_in=False)
    return players, routes


def room_routes(club, owner, late):
    early, drafted = evening(owner, "A, B", club, start=False), evening(owner, "C, D, E", club)
    early.entrants.update(checked_in=False)
    night = evening(owner, "F, G, H, I, J, K", club, table_size=2)
    done, reported, silent = published(night, owner)
    scores.enter_slip(night.code, owner, done.pk, slip(night, done))
    corrections.correct(night.code, owner, done.pk, slip(night, done), "Why", "apply")
    scores.report(
        reported.assignments.first().entrant, reported.pk, slip(night, reported), send=True
    )
    away = reported.assignments.create(
        entrant=walk_in(night, owner, "M"), round=1, number=2, absent=True
    )
    report, comer = reported.reports.get(), walk_in(night, owner, "L")
    drafts.add_wish(early.code, owner, early.entrants.first().pk, "pin", None, 1)
    at, before, draft, on = (one.get_absolute_url() for one in (club, early, drafted, night))
    season, upload = club.seasons.create(name="Season"), club.uploads.create(data=b"Name\nNew")
    two = [club.people.get(name=name).pk for name in "AC"]
    seen = {
        "do": "apply",
        "seen": Page(
            browser_of(owner).post(
                f"{on}tables/{done.pk}/undo/", undo := {"id": done.corrections.get().entry_id}
            )
        ).find(name="seen")[0]["value"],
    }
    read = {"name": 0, "header": "on", "import": fingerprint(read_roster(b"Name\nNew"))}
    claimed, bye = club.people.get(name="F"), early.entrants.first().byes.create(round=2)
    people.link(claimed, account("claimant"))
    club.removed.add(gone := account("gone"))
    club.people.create(name="Pupil", is_child=True)
    old = old_round_robin(owner, club)
    cup = evening(owner, "N, O, P, Q", club, format="knockout", table_size=2)
    return [
        (f"{at}allow-back/", "organiser", {"id": gone.pk}),
        (f"{at}roster/{two[0]}/account/", "organiser", None),
        (f"{at}roster/{two[0]}/account/", "organiser", {"id": late.pk}),
        (f"{at}roster/{claimed.pk}/take-back/", "organiser", {}),
        (f"{at}seasons/{season.pk}/delete/", "organiser", {}),
        *((f"{on}{page}", "organiser", None) for page in ("recount/", "byes/", "seeds/")),
        (f"{old.get_absolute_url()}recount/", "organiser", {}),
        (f"{before}byes/", "organiser", {"id": bye.entrant_id, "round": 1, "halves": 1}),
        (f"{before}byes/remove/", "organiser", {"id": bye.pk}),
        (f"{cup.get_absolute_url()}seeds/", "organiser", {"ids": cup.seeds[:2]}),
        (f"{draft}draw-again/", "organiser", {}),
        *(
            (f"{at}roster/{page}", "organiser", None)
            for page in ("", f"{two[0]}/", "cards/sheet/", "import/", f"import/{upload.pk}/")
        ),
        (f"{at}roster/", "organiser", {"name": "New"}),
        (f"{at}roster/{two[0]}/", "organiser", {"name": "New"}),
        (f"{at}roster/merge/", "organiser", {"ids": two}),
        (f"{at}roster/erase/", "organiser", {"ids": two}),
        (f"{at}roster/cards/", "organiser", {"ids": two}),
        (f"{at}roster/cards/class/", "organiser", {}),
        (f"{at}roster/groups/", "organiser", None),
        (f"{at}roster/groups/", "organiser", {"ids": two, "group": "Owls"}),
        (f"{before}enter-group/", "organiser", {}),
        (f"{at}roster/import/", "organiser", {"pasted": "New"}),
        (f"{at}roster/import/{upload.pk}/", "organiser", read),
        (f"{at}seasons/{season.pk}/", "anonymous", None),
        (f"{at}seasons/new/", "organiser", {"name": "New", "best": 1}),
        (f"{at}seasons/{season.pk}/edit/", "organiser", {"name": "New", "best": 1}),
        (f"{on}results.csv", "anonymous", None),
        *(
            (f"{on}{page}", "scorer", None)
            for page in ("door/", "desk/", "desk/stream/", "print/slips/")
        ),
        *(
            (f"{on}{page}", "organiser", None)
            for page in ("wishes/", "tables/", f"tables/{done.pk}/correct/")
        ),
        (f"{on}door/", "scorer", {"name": "New", "key": "k" * 12}),
        (f"{on}door/", "scorer", {"player": late.pk}),
        (f"{before}tick-everyone/", "scorer", {}),
        (
            f"{before}wish/",
            "organiser",
            {"id": early.entrants.last().pk, "want": "pin", "table": 1},
        ),
        (f"{before}unwish/", "organiser", {"id": Wish.objects.get().pk}),
        (f"{draft}swap/", "organiser", {"ids": [one.pk for one in drafted.entrants.all()[:2]]}),
        (f"{draft}publish/", "organiser", {"id": drafted.tables.get().pk}),
        (f"{on}call-time/", "organiser", {}),
        (f"{on}add-chair/", "organiser", {"chair": f"{comer.pk}-{silent.pk}"}),
        (
            f"{on}absent/",
            "scorer",
            {"chair": f"{silent.pk}-{silent.assignments.first().entrant_id}"},
        ),
        (f"{on}present/", "scorer", {"chair": f"{reported.pk}-{away.entrant_id}"}),
        (f"{on}accept/", "scorer", {"report": f"{reported.pk}-{report.pk}-{report.fingerprint}"}),
        (f"{on}tables/{silent.pk}/slip/", "scorer", {"deal-1-0": "0", "deal-1-1": "5"}),
        (f"{on}tables/{done.pk}/undo/", "organiser", undo | seen),
    ]


def week_routes(club, owner, others, settings):
    season, series = club.seasons.create(name="Old season"), weekly(club)
    played(evening(owner, "X, Y", club, rounds=1, season=season), owner)
    first, skipped, *_rest = series.events.all()
    organising.cancel(skipped.code, owner)
    announcements.post(club, owner, words="Hello")
    at, on = club.get_absolute_url(), first.get_absolute_url()
    notice = f"{at}announcements/{club.announcements.get().pk}/"
    again = settings | {"repeat": "weekly", "starts_at": f"{first.starts_at:%Y-%m-%dT20:00}"}
    return [
        (series.get_absolute_url(), "anonymous", None),
        (f"{series.get_absolute_url()}edit/", "organiser", again),
        (f"{series.get_absolute_url()}end/", "organiser", {}),
        (f"{at}announcements/", "member", None),
        (f"{at}announcements/", "organiser", {"words": "New"}),
        (f"{notice}edit/", "organiser", {"words": "New"}),
        (f"{notice}pin/", "organiser", {"pinned": ""}),
        (f"{notice}delete/", "organiser", {}),
        (f"{at}champions/", "anonymous", None),
        (f"{at}seasons/{season.pk}/final/", "organiser", settings),
        (f"{on}qualify/", "organiser", {"season": season.pk, "top": 2, "take": ""}),
        (f"{on}answer/maybe/", "member", lambda player: {"id": (player or owner).pk}),
        (f"{on}answer/coming/", "organiser", {"id": others[0].pk}),
        (f"{skipped.get_absolute_url()}put-back/", "organiser", {}),
    ]


def everything():
    return [
        list(m.objects.values())
        for m in (Club, Member, Event, Entrant, Assignment, LogEntry, Person, Season, Upload)
    ] + [list(m.objects.values()) for m in (Club.removed.through, Announcement)]


@pytest.mark.process
def test_each_may_do_what_its_role_allows_and_nothing_more(world):
    for public in (True, False):
        for rank in RANKS if public else RANKS[:4]:  # from a member up, a private club is the same
            try_everything(world, rank, public)


def try_everything(world, rank, public):
    players, routes = world
    Club.objects.update(public=public)
    player = players.get(rank)
    client, blind = browser_of(player) if player else Client(), not public and RANKS.index(rank) < 3
    untouched = everything()
    for address, least, form in routes:
        allowed = RANKS.index(rank) >= RANKS.index(least) and not blind
        with transaction.atomic():
            data = form(player) if callable(form) else form
            response = client.get(address) if form is None else client.post(address, data)
            if allowed:
                assert response.status_code == (
                    200 if form is None or "cards" in address else 302
                ), (address, data)
            elif form is None and not player:
                assert response.url.startswith("/sign-in/"), address
            else:
                assert response.status_code == (404 if blind else 403), (address, data)
            if form is not None:
                assert (everything() != untouched) == allowed, (rank, address, data)
            transaction.set_rollback(True)


def test_no_route_is_left_out(world):
    tried = {resolve(address).route.split("<slug:code>/")[1] for address, _, _ in world[1]}
    assert tried | {"ask/", "report/", "calendar/", "calendar.ics"} == {
        str(one.pattern).lstrip("^") for one in urls.of_club + urls.of_event
    }
