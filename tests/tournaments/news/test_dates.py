from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.notifications import inbox
from tests.accounts.notifications.setups import titles
from tests.conftest import account, browser_of
from tests.tournaments.setups import club_of, people
from tests.tournaments.week_setups import night, weekly
from tournaments import tasks
from tournaments.clubs import membership
from tournaments.events import organising
from tournaments.events.answers import answer

INVITATION = "Are you coming to Club night?"


@pytest.fixture
def club(clock, ann, ben, outsider):
    return club_of(ann, ben, outsider)


def latest(player):
    return inbox.news_for(player)[0].message()


def test_members_are_invited_once_and_can_answer_in_the_inbox(club, ben):
    event = night(club)
    tasks.tell_of_dates()
    tasks.tell_of_dates()
    assert (titles(ben), latest(ben).note) == ([INVITATION], "Mon 4 Mar, 12:00 · The hall")
    browser_of(ben).post(latest(ben).yes.url, latest(ben).yes.fields)
    assert (event.entrants.get().player, titles(ben)) == (ben, [])


def test_a_series_asks_about_one_week_at_a_time_and_only_members(club, ben, clock):
    weekly(club, date(2030, 3, 5))
    for now, day in (("2030-03-01", "Tue 5 Mar"), ("2030-03-07", "Tue 12 Mar")):
        clock(now)
        tasks.tell_of_dates()
        assert (titles(ben), latest(ben).note[: len(day)]) == ([INVITATION], day)
    membership.remove(club, ben, club.members.get(player=ben).pk)
    assert titles(ben) == []


def test_the_day_before_those_coming_are_reminded_and_the_unsure_asked(
    club, ann, ben, outsider, clock
):
    event = night(club)
    for player, reply in ((ann, "coming"), (ben, "maybe"), (outsider, "no")):
        answer(event.code, player, player, reply)
    clock("2030-03-03 11:59")
    tasks.tell_of_dates()
    assert titles(ann) == []
    clock("2030-03-03 12:01")
    tasks.tell_of_dates()
    assert [titles(one) for one in (ann, ben, outsider)] == [
        ["Remember Club night"],
        ["You said maybe to Club night. Are you coming?"],
        [],
    ]
    organising.edit(event.code, ann, starts_at=event.starts_at + timedelta(days=1))
    assert titles(ann) == []


def test_a_new_time_or_venue_is_news_and_other_settings_are_not(club, ann, ben):
    event = night(club)
    answer(event.code, ben, ben, "coming")
    later = event.starts_at + timedelta(days=1)
    for change, told in (
        ({"rounds": 2}, []),
        ({"starts_at": later}, ["Club night has moved from Mon 4 Mar, 12:00 to Tue 5 Mar, 12:00"]),
        ({"venue": "The pub"}, ["Club night has a new venue"]),
        ({"starts_at": None}, ["Club night is put off, with no new date yet"]),
        ({"starts_at": later}, ["Club night now has a date"]),
    ):
        organising.edit(event.code, ann, **change)
        assert (titles(ben), titles(ann)) == (told, [])
    assert latest(ben).note == "Tue 5 Mar, 12:00 · The pub"


def test_a_cancellation_reaches_all_who_might_turn_up_until_it_is_put_back(
    club, ann, ben, outsider
):
    event = weekly(club, date(2030, 3, 5)).events.earliest("starts_at")
    tasks.tell_of_dates()
    answer(event.code, outsider, outsider, "no")
    organising.cancel(event.code, ann, "Snow")
    assert titles(ben) == ["Club night on Tue 5 Mar, 19:00 is cancelled"]
    assert (latest(ben).note, titles(outsider)) == ("Snow", [])
    organising.put_back(event.code, ann)
    assert titles(ben) == ["Club night on Tue 5 Mar, 19:00 is on again", INVITATION]


def test_a_far_skip_is_told_at_once_to_those_who_answered_and_to_the_rest_in_its_week(
    club, ann, ben, outsider, clock
):
    event = weekly(club, date(2030, 4, 2)).events.earliest("starts_at")
    answer(event.code, ben, ben, "maybe")
    organising.cancel(event.code, ann)
    tasks.tell_of_dates()
    cancelled = ["Club night on Tue 2 Apr, 19:00 is cancelled"]
    assert (titles(ben), titles(outsider)) == (cancelled, [])
    clock("2030-03-28")
    tasks.tell_of_dates()
    assert titles(ben) == titles(outsider) == cancelled


def test_a_parent_is_asked_about_each_child_in_turn_and_told_of_a_change_once(club, ann, ben):
    for parent, name in ((ben, "Kit"), (ben, "Lou"), (ann, "Max")):
        membership.add_child(club, parent, account(name, parent=parent).pk)
    event, asked = night(club), []
    tasks.tell_of_dates()
    while titles(ben):
        asked += titles(ben)
        button = latest(ben).yes if asked[1:] else latest(ben).noes[0]
        browser_of(ben).post(button.url, button.fields)
    assert asked == [INVITATION, "Is Kit coming to Club night?", "Is Lou coming to Club night?"]
    organising.cancel(event.code, ann)
    assert (len(titles(ben)), titles(ann)) == (1, [])


def test_a_guardian_hears_once_and_one_outside_the_club_is_not_told_the_venue(club, ben):
    gran = account("Gran")
    membership.add_child(club, ben, account("Kit", parent=ben, second_guardian=gran).pk)
    night(club)
    tasks.tell_of_dates()
    assert (titles(ben), titles(gran)) == ([INVITATION], [f"For Kit: {INVITATION}"])
    assert latest(gran).note == "Mon 4 Mar, 12:00 · Sample club"


def test_inviting_and_reading_cost_the_same_in_a_bigger_club(clock, ann, ben):
    counts = []
    for owner, members in ((ann, []), (ben, people(6))):
        night(club_of(owner, *members))
        with CaptureQueriesContext(connection) as queries:
            tasks.tell_of_dates()
            assert titles(owner) == [INVITATION]
        counts.append(len(queries))
    assert counts[0] == counts[1]
