import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.signing_in.tokens import new_token
from games.live import Viewer
from tests.conftest import browser_of
from tests.rig.pages import Page
from tests.tournaments.setups import (
    club_of,
    decided,
    entrant,
    event_of,
    open_matches,
    people,
    played_to_the_end,
    worked,
)
from tournaments.display.event import event_feed
from tournaments.events.versions import count_version
from tournaments.models import Event

pytestmark = pytest.mark.django_db

NEXT_YEAR = datetime.now(UTC).year + 1


def make(player, zone="UTC", **form):
    client = browser_of(player)
    client.cookies["zone"] = zone
    address = f"{club_of(player, public=True).get_absolute_url()}events/new/"
    return client.post(address, {"name": "Cup", "format": "mixer", "preset": "classic"} | form)


def test_a_name_is_enough_for_a_mixer_of_a_fixed_number_of_deals(ann):
    page = Page(browser_of(ann).get(f"{club_of(ann).get_absolute_url()}events/new/"))
    chosen = {one["name"]: one["value"] for one in page.find(type="radio", checked=None)}
    usual = {"format": "mixer", "preset": "classic", "turn_seconds": "60"}
    assert chosen == {"in_room": "", "over_days": "", **usual}
    assert "Brisk 30 seconds Live 1 minute Relaxed 5 minutes" in page.text
    make(ann)
    event = Event.objects.get()
    assert (event.table_size, event.rounds, event.rules.rounds, event.cap) == (4, 4, 4, 512)
    assert len(event.tie_breaks) == 4


def test_the_place_and_the_clock_are_kept_as_picked(ann):
    edit = Page(browser_of(ann).get(f"{make(ann, in_room='', turn_seconds=30).url}edit/"))
    assert Event.objects.values_list("in_room", "turn_seconds").get() == (False, 30)
    assert edit.find(name="turn_seconds", checked=None)[0]["value"] == "30"
    edit = Page(browser_of(ann).get(f"{make(ann, in_room='on').url}edit/"))
    assert edit.find(name="in_room", checked=None)[0]["value"] == "on"


def test_house_rules_and_tie_breaks_are_kept_through_an_edit(ann):
    rules = {
        "classic-hand_size": 5,
        "classic-packs": 2,
        "classic-until": "target",
        "classic-points": 50,
    }
    address = make(ann, tie_break_0="card_points", tie_break_2="card_points", cap=9, **rules).url
    before = Event.objects.values("options", "tie_breaks", "cap").get()
    assert (before["options"]["target"], before["tie_breaks"]) == (50, ["card_points"])
    browser_of(ann).post(
        f"{address}edit/", {"name": "Vase", "format": "swiss", "preset": "classic"}
    )
    assert Event.objects.values("options", "tie_breaks", "cap").get(name="Vase") == before


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"name": ""}, "required"),
        ({"table_size": 13}, "less than or equal to 12"),
        ({"preset": "eights", "table_size": 8}, "2 to 7"),
        ({"table_size": 6, "classic-hand_size": 10}, "cards"),
        ({"preset": "duel", "finale": "table", "finalists": 4}, "2"),
        ({"finale": "double"}, "tables of two"),
        ({"format": "knockout", "through": 4}, "must go out"),
        ({"rated": "on", "classic-hand_size": 5}, "standard rules"),
        ({"starts_at": "2020-01-01T10:00"}, "has passed"),
        ({"starts_at": "9999-12-31T23:59"}, "next two years"),
        ({"cap": 513}, "less than or equal to 512"),
        ({"preset": "poker"}, "not one of"),
    ],
)
def test_an_impossible_event_is_refused_with_its_reason(ann, form, reason):
    html = make(ann, **form).content.decode()
    assert reason in " ".join(re.findall(r'class="errorlist"[^>]*>(.*?)</ul>', html))
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    "form", [{"format": "round_robin"}, {"format": "double"}, {"preset": "duel"}]
)
def test_what_is_for_pairs_ignores_the_hidden_table_size(ann, form):
    make(ann, table_size=99, **form)
    assert Event.objects.get().table_size == 2


def test_the_start_is_typed_and_shown_in_each_ones_zone_and_has_a_calendar_file(ann):
    name = "Coupe d'été; à la carte, \\ " + "é" * 30
    address = make(ann, "Europe/Paris", name=name, starts_at=f"{NEXT_YEAR}-07-01T19:30").url
    visitor = Client()
    visitor.cookies["zone"] = "America/New_York"
    assert f"1 Jul {NEXT_YEAR}, 13:30 (EDT)" in Page(visitor.get(address)).text
    pushed = event_feed.render(address.split("/")[2], [Viewer(None, True, "en", "", "Asia/Tokyo")])
    assert f"2 Jul {NEXT_YEAR}, 02:30" in "".join(map(str, pushed[1].values()))
    data = visitor.get(f"{address}calendar.ics").content
    assert max(len(line.decode().encode()) for line in data.split(b"\r\n")) <= 75
    lines = data.decode().replace("\r\n ", "").split("\r\n")
    assert f"DTSTART:{NEXT_YEAR}0701T173000Z" in lines
    assert r"SUMMARY:Coupe d'été\; à la carte\, \\ " + "é" * 30 in lines


def test_a_stream_is_lost_with_the_membership(ann, ben):
    event = event_of(ann, ben)
    viewers = [Viewer(one, False, "en", "") for one in (ann.pk, ben.pk, None)]
    event.club.members.filter(player=ben).delete()
    assert list(event_feed.render(event.code, viewers)[1]) == viewers[:1]


def test_a_player_is_called_to_their_table_until_they_have_come(ann, ben):
    event, client = event_of(ann, ben), browser_of(ann)
    table = client.get("/called/").json()["table"]
    assert table == open_matches(event)[0].get_absolute_url()
    assert Page(client.get("/")).find(id="waiting-on-you")
    client.post(f"{table}arrive/")
    assert client.get("/called/").json() == Client().get("/called/").json() == {"table": None}


def test_the_working_shows_each_round_and_what_decided_the_place():
    players = people(4)
    event = played_to_the_end(event_of(*players, format="round_robin"))
    text = Page(
        browser_of(players[0]).get(
            f"{event.get_absolute_url()}entrants/{entrant(event, players[1]).pk}/"
        )
    ).text
    for part in (
        "Why place 2",
        "0 0 Behind Sample0 scored 3",
        "1 1 Beat Sample2 scored 1",
        "In all 2 1",
    ):
        assert part in text
    assert "Places 1 and 2 are decided by: Score" in text


def test_a_bracket_names_what_it_waits_for_and_ends_in_a_podium():
    players = people(5)
    event = event_of(*players, format="knockout", seeding="lot", third_place=True)
    client = browser_of(players[0])
    text = Page(client.get(event.get_absolute_url())).text
    for part in (
        "Quarter-finals Bye",
        "seed 1",
        "Match 1 Watch",
        "Winner of match 1",
        "Match 4 Third place Loser of match 2",
    ):
        assert part in text
    event = played_to_the_end(event)
    page = Page(client.get(event.get_absolute_url()))
    assert re.search(r"Sample0 1 Sample\d 2 Sample\d 3 The bracket", page.text)
    assert page.text.count("Replay") == 5
    assert "seed 4" not in page.text  # who had no bye


def test_a_mixer_that_must_repeat_says_so():
    event = event_of(*(players := people(12)), table_size=4)
    assert "3 repeat meetings" in Page(browser_of(players[0]).get(event.get_absolute_url())).text


def test_the_api_gives_events_standings_and_tables_and_keeps_private_clubs_to_their_members(
    ann, ben, outsider
):
    event = played_to_the_end(event_of(ann, ben, rounds=1))
    address = f"/api/v1/events/{event.code}"
    member, stranger = (
        Client(headers={"Authorization": f"Bearer {new_token(p, 'x')}"}) for p in (ben, outsider)
    )
    for client in (Client(), stranger):
        assert client.get(address).status_code == client.get(f"{address}/tables").status_code == 404
        assert (
            client.get("/api/v1/events").json()["items"]
            == client.get("/api/v1/clubs").json()["items"]
            == []
        )
    assert (
        member.get(f"/api/v1/events?club={event.club.code}").json()["items"][0]["stage"]
        == "finished"
    )
    reply, winner = member.get(address).json(), entrant(event, ann).pk
    assert [(one["username"], one["place"]) for one in reply["entrants"]] == [
        ("ann", 1),
        ("ben", 2),
    ]
    assert reply["standings"][1]["tie_breaks"] == {
        "buchholz": 1,
        "sonneborn_berger": 0,
        "card_points": 0,
    }
    (table,) = member.get(f"{address}/tables").json()["items"]
    assert (table["outcome"], table["match"]) == ("played", event.tables.get().match.code)
    assert {"entrant": winner, "place": 1, "total": 0, "forfeited": False} in table["chairs"]


@pytest.mark.parametrize("entrants", [4, 16])
def test_no_page_asks_more_of_the_database_for_more_entrants(entrants):
    players = people(entrants)
    swiss = event_of(*players, format="swiss")
    knockout = event_of(*players, club=swiss.club, format="double")
    for match in open_matches(swiss):
        decided(match)
    on, at, client = (
        worked(swiss).get_absolute_url(),
        swiss.club.get_absolute_url(),
        browser_of(players[0]),
    )
    client.get("/inbox/")  # or the bell would check that the news is still true
    costs = {
        on: 15,
        knockout.get_absolute_url(): 15,
        f"{on}desk/": 15,
        f"{on}rounds/1/": 13,
        f"{on}entrants/{swiss.entrants.first().pk}/": 11,
        at: 20,
        f"{at}members/": 13,
        "/clubs/": 7,
    }
    found = {}
    for address in costs:
        count_version(Event.objects.all())  # so that nothing is remembered from the page before
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        found[address] = len(queries)
    assert found == costs
