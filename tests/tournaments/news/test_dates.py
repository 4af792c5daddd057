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
    assert [one.words for one in latest(ben).noes] == ["Maybe", "Not coming"]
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
    organising.edit(event.code, ann, rounds=2)
    assert titles(ben) == []
    organising.edit(event.code, ann, starts_at=event.starts_at + timedelta(hours=1))
    first = inbox.news_for(ben)[0].notification
    organising.edit(event.code, ann, venue="The pub")
    assert (titles(ben), titles(ann)) == (["Club night has changed"], [])
    assert latest(ben).note == "Mon 4 Mar, 13:00 · The pub"
    assert inbox.news_for(ben)[0].notification != first


def test_a_cancellation_reaches_all_who_might_turn_up_until_it_is_put_back(
    club, ann, ben, outsider
):
    event = weekly(club, date(2030, 3, 5)).events.earliest("starts_at")
    answer(event.code, outsider, outsider, "no")
    organising.cancel(event.code, ann, "Snow")
    assert titles(ben) == ["Club night on Tue 5 Mar, 19:00 is cancelled"]
    assert (latest(ben).note, titles(outsider)) == ("Snow", [])
    organising.put_back(event.code, ann)
    assert titles(ben) == ["Club night has changed"]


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
