"""The links for parents, and erasing a class."""

import re
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import GuardianLink, Player
from games.display.qr import qr_code
from games.models import Match
from goboom_site.classes import friendly, year_end
from goboom_site.classes.views import year_end as views
from goboom_site.family import guardians
from tests.conftest import PASSWORD, account, browser_of
from tests.goboom_site.classes.setups import Class, queries_of
from tests.rig.pages import Page
from tests.tournaments.setups import club_of
from tournaments.clubs import membership


@pytest.fixture(autouse=True)
def all_in_one_request(monkeypatch):
    monkeypatch.setattr(year_end, "SECONDS_AT_ONCE", 600)  # however slow the machine is


@pytest.fixture
def one_at_a_time(monkeypatch):
    monkeypatch.setattr(year_end, "SECONDS_AT_ONCE", 0)


def links(owls):
    sheet = owls.post("year-end/links/")
    found = dict(re.findall(r"(\w+) Your child .*? (http\S+)", Page(sheet).text))
    assert all(qr_code(address) in sheet.content.decode() for address in found.values())
    return found


def confirmation(owls):
    shown = Page(owls.get("year-end/")).find(name="shown")[0]["value"]
    return {"shown": shown, "password": PASSWORD, "sure": "on"}


def erased(owls):
    return [name for name, card in owls.cards.items() if is_gone(card)]


def is_gone(card):
    return Player.objects.get(pk=card.person.player_id).is_deleted


def test_one_sheet_has_a_link_for_each_of_the_teachers_children_without_a_parent(
    ben, outsider, owls
):
    owls.organiser(outsider)
    owls.add("Pia", by=outsider)
    owls.club.people.create(name="Quin", is_child=True)
    printed = links(owls)
    assert [*printed] == ["Mia", "Noa", "Oli"]
    browser_of(ben).post(printed.pop("Noa"))
    assert [*ben.children] == [owls["Noa"]]
    assert links(owls) == printed


def test_on_the_childs_own_tablet_a_link_offers_to_sign_it_out(owls):
    tablet = owls.scanned("Mia")
    page = Page(tablet.get(links(owls)["Mia"]))
    onward = tablet.post("/sign-out/", {"next": page.find(name="next")[0]["value"]}, follow=True)
    assert ("for a grown-up" in page.text, "Become a guardian" in Page(onward).text) == (True, True)


def test_links_last_a_summer_and_one_that_ran_out_stays_dead(owls):
    now = timezone.now()
    soon, past = (
        GuardianLink.objects.create(child=owls[name], expires_at=now + timedelta(days=days))
        for name, days in (("Mia", 1), ("Noa", -1))
    )
    printed = links(owls)
    assert (soon.key in printed["Mia"], past.key in printed["Noa"]) == (True, False)
    assert GuardianLink.objects.filter(expires_at__gt=now + timedelta(days=89)).count() == 3


def test_the_pages_take_no_more_queries_for_a_large_class(ann, ben):
    small, large = Class(ann, 2), Class(ben, 12)
    assert queries_of(partial(links, small)) == queries_of(partial(links, large))
    assert queries_of(partial(confirmation, small)) == queries_of(partial(confirmation, large))


def test_erasing_takes_exactly_those_whom_it_names(ann, ben, outsider, owls):
    owls.organiser(outsider)
    owls.add("Pia", by=outsider)
    owls.club.people.create(name="Quin", is_child=True)
    owls.club.people.create(name="Own", player=(own := account("Own", parent=ann)))
    owls.club.people.create(name="Grown-up")
    owls.taken_by(ben, "Noa")
    membership.add_child(club_of(ann), ann, owls["Oli"].pk)
    owls.arrive("Mia Noa")
    friendly.seat_whoever_is_here(owls.club, ann, "quick", 2)
    page = owls.get("year-end/")
    shown = {fate: [*map(str, people)] for fate, people in page.context["fates"].items()}
    assert shown == {
        "erased": ["Mia", "Quin"],
        "to_parent": ["Noa"],
        "elsewhere": ["Oli"],
        "not_yours": ["Own", "Pia"],
    }
    assert "former player. Mia Quin Kept: a parent has taken them 1" in Page(page).text
    owls.post("year-end/", **confirmation(owls))
    assert erased(owls) == ["Mia"]
    assert [one.name for one in owls.club.people.all()] == ["Oli", "Pia", "Own", "Grown-up"]
    assert (owls["Noa"].guardian_ids, owls["Noa"].memberships.count()) == ([ben.pk], 0)
    assert [*ann.children] == [owls["Oli"], own]
    assert Match.objects.get().finished_at
    owls.scanned("Noa")


@pytest.mark.parametrize("wrong", [{"password": "wrong"}, {"sure": ""}, {"shown": ""}])
def test_nobody_goes_without_the_password_the_tick_and_the_list_as_shown(owls, wrong):
    assert Page(owls.post("year-end/", **confirmation(owls) | wrong)).find(id="erase")
    owls.post("year-end/erasing/")
    assert erased(owls) == []


def test_a_child_added_since_the_page_was_shown_stops_it(owls):
    form = confirmation(owls)
    owls.add("Pia")
    assert "The class has changed" in Page(owls.post("year-end/", **form)).text
    assert erased(owls) == []


def test_it_goes_on_in_steps_that_spare_a_child_whose_parent_has_just_come(
    ben, owls, one_at_a_time
):
    assert "Done: 1 of 3." in Page(owls.post("year-end/", **confirmation(owls))).text
    owls.taken_by(ben, "Noa")
    owls.add("Pia")
    assert "it is not finished" in Page(owls.get("year-end/")).text
    owls.post("year-end/erasing/")
    assert "anybody who is still listed" in Page(owls.post("year-end/erasing/")).text
    assert (erased(owls), owls["Noa"].guardian_ids) == (["Mia", "Oli"], [ben.pk])


def test_a_child_shown_as_staying_stays_though_its_parent_steps_back(ben, owls, one_at_a_time):
    for name in ("Mia", "Noa"):
        owls.taken_by(ben, name)
    owls.post("year-end/", **confirmation(owls))
    guardians.remove_guardian(ben, owls["Noa"], ben.pk)
    for _ in range(2):
        owls.post("year-end/erasing/")
    assert (erased(owls), owls.club.people.get().name) == (["Oli"], "Noa")


def test_much_later_it_takes_the_password_again(owls, one_at_a_time, monkeypatch):
    monkeypatch.setattr(views, "CONFIRMED_SECONDS", -1)
    owls.post("year-end/", **confirmation(owls))
    owls.post("year-end/erasing/")
    assert erased(owls) == ["Mia"]
    owls.post("year-end/", **confirmation(owls))
    assert erased(owls) == ["Mia", "Noa"]


def test_a_child_whose_erasure_is_cut_off_is_still_in_the_class(owls, monkeypatch):
    def cut_off(player):
        raise RuntimeError

    monkeypatch.setattr("goboom_site.personal.erasing._forget", cut_off)
    with pytest.raises(RuntimeError):
        owls.post("year-end/", **confirmation(owls))
    monkeypatch.undo()
    assert "ready for next year" in Page(owls.post("year-end/", **confirmation(owls))).text
    assert erased(owls) == ["Mia", "Noa", "Oli"]
