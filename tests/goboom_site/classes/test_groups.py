"""Groups on the roster, and entering one or the whole class in an event."""

from functools import partial

import pytest

from accounts.models import Player
from tests.goboom_site.classes.setups import Class, queries_of
from tests.goboom_site.classes.test_cards import imported
from tests.rig.pages import Page
from tests.tournaments.arena_setups import arena_of
from tests.tournaments.setups import SHORT, event_of, logged_actions, worked
from tournaments.clubs import groups, people
from tournaments.events import entries, organising
from tournaments.models import Presence
from tournaments.roster import read_roster


def put_in(owls, names, **form):
    form["ids"] = [owls.cards[name].person.pk for name in names.split()]
    address = f"{owls.club.get_absolute_url()}roster/groups/"
    return Page(owls.client.post(address, form, follow=True))


def entered(owls, event, group=""):
    address = f"{event.get_absolute_url()}enter-group/"
    return Page(owls.client.post(address, {"group": group}, follow=True)).text


def event_for(owls, *players, start=False, **settings):
    return event_of(*players, club=owls.club, start=start, **settings)


def presences(event):
    return {str(one): one.presence for one in event.entrants.with_names()}


def test_ticked_people_join_a_group_in_any_spelling_and_leave_it(owls):
    assert "2 are now in Red team." in put_in(owls, "Mia Noa", group="Red team").text
    put_in(owls, "Oli", group=" red  TEAM")
    put_in(owls, "Mia", group="Red team", none="")
    assert groups.sizes(owls.club) == {"Red team": 2}


@pytest.mark.parametrize(
    ("names", "group", "error"),
    [("Mia", "", "Type the group's name"), ("", "Red", "Tick somebody"), ("Mia", "x" * 31, "30")],
)
def test_a_wrong_press_says_why_and_keeps_the_ticks(owls, names, group, error):
    page = put_in(owls, names, group=group)
    assert (error in page.text, groups.sizes(owls.club)) == (True, {})
    assert len(page.find(name="ids", checked=None)) == len(names.split())


def test_a_group_outlasts_a_form_without_that_field_and_a_merge(ann, owls):
    put_in(owls, "Mia", group="Red")
    mia = owls.cards["Mia"].person
    address = f"{owls.club.get_absolute_url()}roster/{mia.pk}/"
    owls.client.post(address, {"name": "Mia", "is_child": "on"})
    two = [owls.club.people.create(name=f"Pia {group}", group=group).pk for group in ("", "Blue")]
    people.merge(owls.club, ann, two)
    assert groups.sizes(owls.club) == {"Blue": 1, "Red": 1}
    owls.client.post(address, {"name": "Mia", "is_child": "on", "group": "blue"})
    assert groups.sizes(owls.club) == {"Blue": 2}


@pytest.mark.parametrize(
    ("title", "group"),
    [
        *((title, "4a") for title in ("Group", "CLASS", "Klasse", "Tutor group", "Class name")),
        *((title, None) for title in ("Age group", "Class teacher", "Table", "")),
    ],
)
def test_a_group_is_read_under_its_own_title_and_only_when_asked_for(title, group):
    listed = f"Name;{title}\nMia Roe;4a\nNoa Poe;-".encode()
    assert [one.group for one in read_roster(listed, groups=True).entrants] == [group, None]
    assert [one.group for one in read_roster(listed).entrants] == [None, None]


def test_a_cell_that_cannot_be_a_group_is_a_warning_and_loses_nobody():
    reading = read_roster(f"Name,Group\nMia Roe,{'x' * 31}\nNoa Poe,Red".encode(), groups=True)
    assert [(one.name, one.group) for one in reading.entrants] == [
        ("Mia Roe", None),
        ("Noa Poe", "Red"),
    ]
    assert ["Rows: 2" in one for one in reading.warnings] == [True]


def test_a_second_list_shows_who_moves_and_tells_namesakes_apart_by_group(ann, in_process):
    owls = Class(ann, "Mia", group="Red")
    owls.add("Mia Noa", group="Blue")
    pasted = {"pasted": "Name,Group\nMia,Blue\nMia,Red\nNoa,red"}
    address = f"{owls.club.get_absolute_url()}roster/import/?class=1"
    preview = owls.client.post(address, pasted, follow=True)
    assert "What changes Noa They move from the group Blue to Red. People" in Page(preview).text
    imported(owls.client, preview)
    assert [one.group for one in owls.club.people.all()] == ["Red", "Blue", "Red"]


def test_online_one_press_enters_those_who_can_play_and_names_the_rest(owls):
    owls.club.people.create(name="Pia", is_child=True)
    owls.club.people.create(name="Grown-up")
    Player.objects.filter(pk=owls["Oli"].pk).update(is_active=False)
    event = event_for(owls, owls["Mia"])
    desk = Page(owls.client.get(f"{event.get_absolute_url()}desk/"))
    assert "Enter the whole class (4)" in desk.text
    said = entered(owls, event)
    assert "Entered: 1. Already in: 1." in said
    assert "takes a sign-in card: Pia." in said
    assert "is closed: Oli." in said
    assert "Entered: 0. Already in: 2." in entered(owls, event)
    assert presences(event) == {"Mia": Presence.IN, "Noa": Presence.IN}


def test_in_a_room_a_group_needs_no_accounts_and_is_not_yet_ticked_in(owls):
    put_in(owls, "Mia", group="Red")
    owls.club.people.create(name="Grown-up", group="Red")
    event = room_for(owls)
    assert "Enter Red (2)" in Page(owls.client.get(f"{event.get_absolute_url()}desk/")).text
    for _ in range(2):
        entered(owls, event, "Red")
    assert list(event.entrants.values_list("person__name", "player", "checked_in")) == [
        ("Grown-up", None, False),
        ("Mia", owls["Mia"].pk, False),
    ]
    assert "Nobody is in that group" in entered(owls, event, "Gone")


def room_for(owls):
    return organising.create(owls.club, owls.teacher, name="Night", options=SHORT, in_room=True)


def test_past_the_cap_they_wait_and_move_up_in_turn(owls):
    event = event_for(owls, cap=2)
    assert "waiting list, since every place is taken: Oli." in entered(owls, event)
    entries.withdraw(event.code, owls.teacher, event.entrants.first().pk)
    assert presences(event) == {"Noa": Presence.IN, "Oli": Presence.IN}


def test_late_entries_are_logged_keep_to_the_cap_and_bring_nobody_back(ann, owls):
    owls.add("Pia Quin")
    event = event_for(owls, ann, owls["Mia"], owls["Noa"], start=True, cap=4, rounds=5)
    entries.withdraw(event.code, ann, event.entrants.get(player=owls["Mia"]).pk)
    said = entered(owls, event)
    assert "every place is taken: Quin." in said
    assert "have withdrawn: Mia." in said
    assert [one for one in logged_actions(event) if "late" in one] == [
        "Oli entered late.",
        "Pia entered late.",
    ]


def test_a_class_that_enters_a_running_arena_is_seated_and_called(ann):
    owls = Class(ann, "Mia Noa")
    event = arena_of(club=owls.club)
    assert (
        "Enter the whole class (2)"
        in Page(owls.client.get(f"{event.get_absolute_url()}desk/")).text
    )
    entered(owls, event)
    table = worked(event).tables.get().match.get_absolute_url()
    assert owls.scanned("Mia").post("/clubs/class-call/").json()["table"] == table


def test_nobody_enters_a_knockout_that_is_drawn(ann, owls):
    event = event_for(owls, ann, owls["Mia"], start=True, format="knockout")
    assert "nobody else can enter" in entered(owls, event)
    assert event.entrants.count() == 2


@pytest.mark.parametrize("new_event", [event_for, room_for])
def test_entering_thirty_takes_as_many_queries_as_two(ann, ben, new_event):
    def cost(owls):
        event = new_event(owls)
        count = queries_of(partial(owls.client.post, f"{event.get_absolute_url()}enter-group/"))
        assert event.entrants.count() == len(owls.cards)
        return count

    assert cost(Class(ann, 2)) == cost(Class(ben, 30)) < 20
