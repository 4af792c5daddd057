"""The calendar feeds of a player and of a club."""

from datetime import timedelta

import icalendar
import pytest
from django.test import Client

from goboom_site.personal.erasing import erase
from tests.conftest import account, browser_of
from tests.rig.pages import Page
from tests.tournaments.setups import club_of
from tests.tournaments.week_setups import night, weekly
from tournaments.clubs import calendar_links, membership
from tournaments.events import organising
from tournaments.events.answers import answer
from tournaments.models import CalendarLink


@pytest.fixture
def club(ann, ben):
    return club_of(ann, ben, public=True)


def address_of(player):
    calendar_links.make(player)
    return CalendarLink.objects.get(player=player).get_absolute_url()


def entries(address, browser=None):
    response = (browser or Client()).get(address)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return icalendar.Calendar.from_ical(response.content).walk("VEVENT")


def test_a_moved_or_cancelled_date_keeps_its_id_and_counts_up(club, ann, ben):
    event, address = night(club), address_of(ben)
    (first,) = entries(address)
    organising.edit(event.code, ann, starts_at=event.starts_at + timedelta(days=1))
    (moved,) = entries(address)
    organising.cancel(event.code, ann)
    (cancelled,) = entries(address)
    assert first["uid"] == moved["uid"] == cancelled["uid"]
    assert first["sequence"] < moved["sequence"] < cancelled["sequence"]
    assert moved["dtstart"].dt - first["dtstart"].dt == timedelta(days=1)
    assert (first["status"], cancelled["status"]) == ("TENTATIVE", "CANCELLED")


def test_it_has_the_dates_that_anybody_of_the_family_may_come_to_and_no_name(club, ann, ben):
    kit = account("Lambkin", parent=ben)
    membership.add_child(club, ben, kit.pk)
    night(club_of(ann), name="Elsewhere")
    for name, replies in {"Child": "no coming", "Open": "no maybe", "None": "no no"}.items():
        event = night(club, name=name, description="Lambkin brings the cake")
        for player, reply in zip((ben, kit), replies.split(), strict=True):
            answer(event.code, ben, player, reply)
    found = {one["summary"]: (one["status"], one["location"]) for one in entries(address_of(ben))}
    assert found == {"Child": ("CONFIRMED", "The hall"), "Open": ("TENTATIVE", "The hall")}
    for address in (address_of(ben), f"{club.get_absolute_url()}calendar.ics"):
        assert b"ambkin" not in Client().get(address).content


def test_a_guardian_outside_the_club_gets_the_childs_dates_without_the_venue(club, ben, outsider):
    membership.add_child(club, ben, account("Kit", parent=ben, second_guardian=outsider).pk)
    night(club)
    assert [one.get("location") for one in entries(address_of(outsider))] == [None]


def test_the_clubs_feed_has_only_published_venues_even_for_a_member_and_none_if_private(club, ann):
    night(club, venue="Pub;\r\nSTATUS:X", venue_is_public=True)
    night(club, days=1)
    address = f"{club.get_absolute_url()}calendar.ics"
    found = entries(address, browser_of(ann))
    assert [one.get("location") for one in found] == ["Pub; STATUS:X", None]
    membership.edit(club, ann, public=False)
    assert browser_of(ann).get(address).status_code == 404


@pytest.mark.parametrize(("over_days", "minutes"), [(False, 45), (True, 15)])
def test_an_arena_has_its_own_length_unless_that_is_days(club, ben, over_days, minutes):
    night(club, in_room=False, format="arena", over_days=over_days)
    (entry,) = entries(address_of(ben))
    assert entry["dtend"].dt - entry["dtstart"].dt == timedelta(minutes=minutes)


def test_an_address_ends_when_it_is_replaced_or_turned_off_or_its_account_goes(ben):
    browser = browser_of(ben)

    def pressed(button):
        page = Page(browser.post("/calendar/", {button: ""}, follow=True))
        return next((one["data-copy"] for one in page.elements if "data-copy" in one), None)

    def works(address):
        return Client().get(address).status_code == 200

    first = pressed("make")
    assert pressed("make") == first
    assert works(first)
    second = pressed("replace")
    assert works(second)
    assert not works(first)
    assert pressed("revoke") is None
    assert not works(second)
    third = pressed("make")
    type(ben).objects.update(is_active=False)
    assert not works(third)
    erase(ben)
    assert not CalendarLink.objects.exists()


def test_a_feed_takes_six_queries_however_many_dates(club, ben, django_assert_num_queries):
    address = address_of(ben)
    weekly(club)
    with django_assert_num_queries(6):
        assert len(entries(address)) == 8
