from datetime import date, time, timedelta

import pytest
from django.db import IntegrityError

from games.tables.refusals import Refusal
from tests.accounts.notifications.setups import titles
from tests.conftest import browser_of
from tests.games.setups import together
from tests.rig.pages import Page
from tests.tournaments.setups import club_of
from tests.tournaments.week_setups import ROOM, weekly
from tournaments import tasks
from tournaments.clubs import membership, series
from tournaments.clubs.series_dates import Leftovers
from tournaments.events import answers, organising
from tournaments.events.room import door
from tournaments.models import Club, Event, Reply, Series

TUESDAY = date(2030, 3, 5)
FORM = {"name": "Club night", "format": "mixer", "preset": "classic", "in_room": "on"}


@pytest.fixture
def club(clock, ann, ben):
    club = club_of(ann, ben, public=True)
    series.set_time_zone(club, ann, "Europe/London")
    return Club.objects.get()


def starts(stage="open"):
    return [f"{one.starts_at:%d %b %H:%M}" for one in dates() if one.stage == stage]


def dates():
    return list(Event.objects.order_by("starts_at"))


def in_zone(player, zone):
    browser = browser_of(player)
    browser.cookies["zone"] = zone
    return browser


def test_it_keeps_the_clubs_time_across_a_change_of_the_clocks(club):
    weekly(club, TUESDAY)
    assert starts()[2:6] == ["19 Mar 19:00", "26 Mar 19:00", "02 Apr 18:00", "09 Apr 18:00"]


def test_a_time_that_the_clocks_skip_is_taken_an_hour_later(club):
    weekly(club, date(2030, 3, 24), at=time(1, 30))
    assert starts()[:3] == ["24 Mar 01:30", "31 Mar 01:30", "07 Apr 00:30"]


def test_each_date_is_made_once_in_the_season_and_none_for_weeks_that_the_site_was_off(club, clock):
    season = club.seasons.create(name="Spring")
    made = weekly(club, TUESDAY, season=season)
    assert weekly(club, TUESDAY, season=season) == made  # a second press
    tasks.make_dates()
    assert season.events.count() == len(dates()) == 8
    clock("2030-03-05 19:01")
    tasks.make_dates()
    tasks.make_dates()
    assert starts()[7:] == ["23 Apr 18:00", "30 Apr 18:00"]
    clock("2030-06-01 12:00")
    tasks.make_dates()
    assert (starts()[0], len(starts()), len(starts("cancelled"))) == ("04 Jun 18:00", 8, 9)
    with pytest.raises(IntegrityError):
        club.events.create(series=made, series_date=TUESDAY, **ROOM)


@pytest.mark.django_db(transaction=True)
def test_two_workers_and_an_organiser_at_one_moment_make_each_date_once(club, ann, clock):
    made = weekly(club, TUESDAY)
    clock("2030-03-27 12:00")
    together(tasks.make_dates, tasks.make_dates, lambda: series.edit(made, ann, time=time(20)))
    assert [start[-5:] for start in starts()[-8:]] == ["19:00"] * 8  # 20:00 in summer time
    assert len(dates()) == 12


def test_a_date_that_was_moved_or_skipped_is_not_made_again(club, ann):
    weekly(club, TUESDAY, until=date(2030, 3, 19))
    _first, second, third = dates()
    organising.edit(second.code, ann, starts_at=second.starts_at + timedelta(days=2))
    organising.cancel(third.code, ann)
    tasks.make_dates()
    assert starts() == ["05 Mar 19:00", "14 Mar 19:00"]


def test_a_skipped_date_can_be_put_back_without_those_who_have_left(club, ann, ben, clock):
    weekly(club, TUESDAY, until=TUESDAY)
    (event,) = dates()
    for player in (ann, ben):
        answers.answer(event.code, player, player, Reply.COMING)
    organising.cancel(event.code, ann)
    membership.remove(club, ben, club.members.get(player=ben).pk)
    organising.put_back(event.code, ann)
    (event,) = dates()
    assert (event.stage, event.due_at) == ("open", event.starts_at)
    assert [one.player for one in event.entrants.all()] == [ann]
    organising.cancel(event.code, ann)
    clock("2030-03-05 19:30")
    with pytest.raises(Refusal, match="still to come"):
        organising.put_back(event.code, ann)


def test_a_new_weekday_moves_each_date_with_its_answers_and_is_one_piece_of_news(club, ann, ben):
    made = weekly(club, TUESDAY)
    before = dates()
    answers.answer(before[1].code, ben, ben, Reply.COMING)
    series.edit(made, ann, first=date(2030, 3, 6), time=time(18, 30))
    assert dates() == before
    assert starts()[:2] == ["06 Mar 18:30", "13 Mar 18:30"]
    assert dates()[1].entrants.get().player == ben
    assert dates()[0].due_at == dates()[0].starts_at
    assert (titles(ben), titles(ann)) == (["Club night has changed"], [])


def test_what_was_changed_for_one_date_stays_when_all_change(club, ann):
    made = weekly(club, TUESDAY, until=date(2030, 3, 26), rounds=4, table_size=4)
    _plain, moved, elsewhere, skipped = dates()
    organising.edit(moved.code, ann, starts_at=moved.starts_at + timedelta(days=1), rounds=2)
    organising.edit(elsewhere.code, ann, venue="The pub")
    organising.cancel(skipped.code, ann)
    changed = made.settings | {"venue": "The school", "table_size": 3}
    series.edit(made, ann, settings=changed, time=time(20))
    assert [
        (f"{one.starts_at:%d %H}", one.venue, one.table_size, one.stage) for one in dates()
    ] == [
        ("05 20", "The school", 3, "open"),
        ("13 19", "The school", 4, "open"),
        ("19 20", "The pub", 3, "open"),
        ("26 20", "The school", 3, "cancelled"),
    ]
    assert dates()[3].due_at is None


def test_undoing_a_change_brings_back_each_date_with_its_answers_and_skips(club, ann, ben):
    made = weekly(club, TUESDAY, until=date(2030, 3, 26))
    before = dates()
    answers.answer(before[1].code, ben, ben, Reply.COMING)
    organising.cancel(before[2].code, ann)
    series.edit(made, ann, until=TUESDAY, leftovers=Leftovers.CANCEL)
    assert starts() == ["05 Mar 19:00"]
    assert "Club night on Tue 12 Mar, 19:00 is cancelled" in titles(ben)
    series.edit(made, ann, until=date(2030, 3, 26))
    assert (dates(), starts("cancelled")) == (before, ["19 Mar 19:00"])
    assert dates()[1].entrants.get().player == ben
    assert "Club night on Tue 12 Mar, 19:00 is on again" in titles(ben)


@pytest.mark.parametrize(("choice", "stage"), [("keep", "open"), ("cancel", "cancelled")])
def test_the_organiser_is_asked_before_a_change_cancels_tonight(club, ann, clock, choice, stage):
    address = f"{weekly(club, TUESDAY).get_absolute_url()}edit/"
    tasks.tell_of_dates()
    clock("2030-03-05 18:30")
    form = FORM | {"repeat": "weekly", "starts_at": "2030-03-12T18:00"}
    assert "members know of: Tue 5 Mar, 19:00." in Page(browser_of(ann).post(address, form)).text
    assert starts()[:2] == ["05 Mar 19:00", "12 Mar 19:00"]
    browser_of(ann).post(address, form | {"leftovers": choice})
    assert [(one.starts_at.hour, one.stage) for one in dates()[:2]] == [(19, stage), (18, "open")]


def test_a_maybe_is_asked_about_once_and_the_kept_date_goes_on_following(club, ann, ben):
    made = weekly(club, TUESDAY, until=date(2030, 3, 21))
    answers.answer(dates()[1].code, ben, ben, Reply.MAYBE)
    with pytest.raises(Refusal, match="Tue 12 Mar"):
        series.edit(made, ann, repeat="fortnightly", leftovers=Leftovers.ASK)
    series.edit(made, ann, repeat="fortnightly", time=time(20), leftovers=Leftovers.KEEP)
    series.edit(made, ann, time=time(21), leftovers=Leftovers.ASK)
    series.edit(made, ann, repeat="weekly", first=date(2030, 3, 7))
    assert starts() == ["07 Mar 21:00", "14 Mar 21:00", "21 Mar 21:00"]


@pytest.mark.parametrize(("day", "off"), [(6, "13 Mar 19:00"), (2, "12 Mar 19:00")])
def test_a_skip_goes_along_to_a_near_weekday_only(club, ann, day, off):
    made = weekly(club, TUESDAY)
    organising.cancel(dates()[1].code, ann)
    series.edit(made, ann, first=date(2030, 3, day))
    assert starts("cancelled") == [off]


def test_answers_move_back_to_a_day_whose_dates_were_once_dropped(club, ann, ben):
    made = weekly(club, TUESDAY)
    series.end(made, ann)
    series.edit(made, ann, first=date(2030, 3, 6), until=None)
    answers.answer(
        Event.objects.filter(stage="open").earliest("starts_at").code, ben, ben, "coming"
    )
    series.edit(made, ann, first=TUESDAY, leftovers=Leftovers.ASK)
    assert (starts()[:2], len(starts())) == (["05 Mar 19:00", "12 Mar 19:00"], 8)
    assert ben.entries.get().event.series_date == TUESDAY


def test_the_news_of_a_series_stays_true_through_ending_and_restarting(club, ann, ben, clock):
    made = weekly(club, TUESDAY)
    first, _second, third, *_rest = dates()
    answers.answer(first.code, ann, ann, Reply.COMING)
    organising.cancel(third.code, ann)
    series.end(made, ann)
    series.edit(made, ann, until=None)
    assert titles(ann) == []
    series.end(made, ann)
    organising.put_back(first.code, ann)
    assert titles(ben) == ["Club night has changed"]
    clock("2030-03-14 12:00")
    tasks.tell_of_dates()
    assert titles(ben) == ["Club night has no more dates"]


def test_news_of_a_move_goes_when_the_series_moves_the_date_again(club, ann, ben):
    made = weekly(club, TUESDAY)
    answers.answer(dates()[1].code, ben, ben, Reply.COMING)
    organising.edit(dates()[1].code, ann, starts_at=dates()[1].starts_at + timedelta(days=2))
    for day in (7, 5):
        series.edit(made, ann, first=date(2030, 3, day))
    assert titles(ben) == ["Club night has changed"]


def test_a_stale_form_asks_before_it_revives_an_ended_series(club, ann):
    made, browser = weekly(club, TUESDAY), browser_of(ann)
    address = f"{made.get_absolute_url()}edit/"

    def saved(page):
        seen = Page(page).find(name="seen")[0]["value"]
        form = FORM | {"repeat": "weekly", "starts_at": "2030-03-05T19:00", "seen": seen}
        return browser.post(address, form)

    opened = browser.get(address)
    series.end(made, ann)
    refused = saved(opened)
    assert ("changed since you opened it" in Page(refused).text, starts()) == (True, [])
    assert [saved(refused).status_code for _press in range(2)] == [302, 302]
    assert len(starts()) == len(dates()) == 8


def test_a_date_that_was_moved_to_the_new_weekday_first_is_not_doubled(club, ann, clock):
    made = weekly(club, TUESDAY)
    organising.edit(dates()[0].code, ann, starts_at=dates()[0].starts_at + timedelta(days=4))
    clock("2030-03-06 12:00")
    series.edit(made, ann, first=date(2030, 3, 9), leftovers=Leftovers.CANCEL)
    assert starts()[:2] == ["09 Mar 19:00", "16 Mar 19:00"]


def test_publishing_the_usual_venue_does_not_publish_one_dates_own(club, ann):
    made = weekly(club, TUESDAY, venue_is_public=False)
    organising.edit(dates()[0].code, ann, venue="My house")
    series.edit(made, ann, settings=made.settings | {"venue_is_public": True})
    assert [one.venue_for(member=False) for one in dates()[:2]] == ["", "The hall"]


def test_a_night_that_was_not_started_gives_way_and_lapses_only_if_nobody_came(club, ann, clock):
    weekly(club, TUESDAY)
    first, second, third, *_rest = dates()
    door.tick_in(first.code, ann, None, ann.pk)
    clock("2030-03-13 12:00")
    assert third.code in Page(browser_of(ann).get(club.get_absolute_url())).html
    assert second.code not in Page(browser_of(ann).get(club.get_absolute_url())).html
    clock("2030-03-20 12:00")
    tasks.make_dates()
    assert [one.stage for one in dates()[:3]] == ["open", "cancelled", "open"]


def test_a_last_date_that_was_put_off_goes_only_when_the_series_is_ended(club, ann, clock):
    made = weekly(club, TUESDAY, until=TUESDAY)
    organising.edit(dates()[0].code, ann, starts_at=dates()[0].starts_at + timedelta(days=7))
    clock("2030-03-06 12:00")
    series.set_time_zone(club, ann, "Europe/Paris")
    assert starts() == ["12 Mar 19:00"]
    series.end(made, ann)
    assert starts() == []


def test_a_date_that_was_put_off_outlives_a_change_after_its_usual_day(club, ann, clock):
    made = weekly(club, TUESDAY, until=date(2030, 3, 12))
    organising.edit(dates()[0].code, ann, starts_at=dates()[0].starts_at + timedelta(days=3))
    clock("2030-03-06 12:00")
    series.edit(made, ann, time=time(20))
    assert starts() == ["08 Mar 19:00", "12 Mar 20:00"]


def test_a_cap_below_one_dates_entrants_names_the_date_and_changes_nothing(club, ann, ben):
    made = weekly(club, TUESDAY, cap=8)
    for player in (ann, ben):
        answers.answer(dates()[1].code, player, player, Reply.COMING)
    with pytest.raises(Refusal, match="Tue 12 Mar, 19:00: 2 have entered"):
        series.edit(made, ann, settings=made.settings | {"cap": 1})
    assert {one.cap for one in dates()} == {8}


def test_ending_cancels_what_is_to_come_and_makes_no_more(club, ann, ben):
    made = weekly(club, TUESDAY)
    series.end(made, ann)
    tasks.make_dates()
    assert (starts(), titles(ben)) == ([], ["Club night has no more dates"])
    assert "Cancelled" not in Page(browser_of(ben).get(club.get_absolute_url())).text


def test_another_time_zone_keeps_the_time_on_the_clock(club, ann):
    weekly(club, TUESDAY)
    form = {"name": "Sample club", "time_zone": "America/New_York"}
    browser_of(ann).post(f"{club.get_absolute_url()}settings/", form)
    assert starts()[:2] == ["06 Mar 00:00", "12 Mar 23:00"]
    browser_of(ann).post(f"{club.get_absolute_url()}settings/", {"name": "Sample club"})
    assert Club.objects.get().time_zone == "America/New_York"


def test_the_first_series_gives_a_club_the_organisers_zone(clock, ann):
    club = club_of(ann)
    form = FORM | {"repeat": "monthly", "starts_at": "2030-03-05T19:00"}
    page = in_zone(ann, "Asia/Calcutta").post(f"{club.get_absolute_url()}events/new/", form)
    assert starts()[:2] == ["05 Mar 13:30", "02 Apr 13:30"]
    text = Page(in_zone(ann, "Europe/Paris").get(page.url)).text
    assert "The first Tuesday of each month, at 19:00 That is in Asia/Calcutta" in text
    assert "Tue 5 Mar 14:30" in text
    settings = Page(browser_of(ann).get(f"{club.get_absolute_url()}settings/"))
    assert settings.find(value="Asia/Calcutta", selected=None)


def test_saving_the_form_unchanged_from_abroad_changes_nothing(club, ann, ben, clock):
    form = FORM | {"repeat": "monthly", "starts_at": "2030-03-29T19:00"}  # a fifth Friday
    address = in_zone(ann, "Europe/London").post(f"{club.get_absolute_url()}events/new/", form).url
    clock("2030-04-01 12:00")
    tasks.make_dates()
    before, abroad = starts(), in_zone(ann, "Asia/Tokyo")
    page = Page(abroad.get(f"{address}edit/"))
    assert page.find(name="starts_at")[0]["value"] == "2030-04-26T19:00"
    assert page.find(value="monthly_last", selected=None)
    form = {**FORM, "in_room": "", "repeat": "monthly_last", "starts_at": "2030-04-26T19:00"}
    assert abroad.post(f"{address}edit/", form).status_code == 302
    assert (starts(), titles(ben)) == (before, [])
    assert Series.objects.get().settings["in_room"]


@pytest.mark.parametrize(
    ("more", "error"),
    [
        ({"starts_at": ""}, "To repeat, it needs a date and a time."),
        ({"until": "2030-03-04"}, "The last date is before the first."),
        ({"repeat": "monthly_last"}, "5 Mar is not the last Tuesday of its month."),
    ],
)
def test_a_pattern_that_cannot_be_is_refused_with_the_reason(club, ann, more, error):
    form = FORM | {"repeat": "weekly", "starts_at": "2030-03-05T19:00", "venue": "Kept"} | more
    page = Page(browser_of(ann).post(f"{club.get_absolute_url()}events/new/", form))
    assert error in page.text
    assert page.find(name="venue", value="Kept")
    assert dates() == []


def test_a_series_date_cannot_lose_its_time(club, ann):
    weekly(club, TUESDAY)
    page = browser_of(ann).post(f"{dates()[0].get_absolute_url()}edit/", FORM)
    assert "needs a time" in Page(page).text


def test_a_club_has_ten_series_whose_dates_leave_room_for_other_events(club, ann):
    for hour in range(10):
        weekly(club, TUESDAY, at=time(hour))
    with pytest.raises(Refusal, match="10 series"):
        weekly(club, TUESDAY)
    assert organising.create(club, ann, **ROOM).pk


def test_the_coming_dates_follow_their_series_into_a_new_season_and_out_of_one_that_is_over(
    club, ann
):
    made = weekly(club, TUESDAY, season=club.seasons.create(name="Old"))
    form = {"name": "New", "best": 3, "series": made.pk}
    address = browser_of(ann).post(f"{club.get_absolute_url()}seasons/new/", form).url
    assert {one.season.name for one in dates()} == {"New"}
    browser_of(ann).post(f"{address}edit/", form | {"is_over": "on"})
    assert {one.season for one in dates()} == {None}


def test_lists_show_only_the_next_date_and_the_club_says_which_is_off(club, ann, client):
    weekly(club, TUESDAY)
    first, second, *later = dates()
    organising.cancel(first.code, ann)
    page = Page(client.get(club.get_absolute_url()))
    assert "Club night on Tue 5 Mar, 19:00 is cancelled." in page.text
    for html in (page.html, client.get("/lobby/").content.decode()):
        assert second.code in html
        assert not any(one.code in html for one in later)


def test_the_page_costs_the_same_for_one_date_as_for_eight(club, ann, django_assert_num_queries):
    browser = browser_of(ann)
    for made in (weekly(club, TUESDAY, until=TUESDAY), weekly(club, TUESDAY)):
        with django_assert_num_queries(10):
            browser.get(made.get_absolute_url())
