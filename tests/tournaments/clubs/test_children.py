"""The way into a club that has children, and reporting a club."""

import pytest

from tests.conftest import account, browser_of
from tests.rig.pages import Page
from tests.tournaments.room_setups import evening, named
from tests.tournaments.setups import club_of
from tournaments.clubs import membership, people, sign_in_cards
from tournaments.models import Club, ClubReport, Role

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("child", ["member", "on the roster"])
def test_in_a_club_with_children_the_link_only_asks(ann, ben, child):
    club = club_of(ann)
    if child == "member":
        membership.add_child(club, ann, account("Kit", parent=ann).pk)
    else:
        club.people.create(name="Kit", is_child=True)
    page = browser_of(ben).post(f"/clubs/join/{club.invite_key}/", follow=True)
    assert "You have asked to join" in Page(page).text
    assert browser_of(ben).get(club.get_absolute_url()).status_code == 404
    form = {"id": ben.memberships.get().pk, "role": Role.MEMBER}
    browser_of(ann).post(f"{club.get_absolute_url()}role/", form)
    assert club.role_of(ben) == Role.MEMBER


@pytest.mark.parametrize("action", ["hide", "dismiss"])
def test_the_staff_deal_with_a_reported_club(client, ann, action):
    club = club_of(ann, public=True)
    address = f"{club.get_absolute_url()}report/"
    assert Page(client.get(club.get_absolute_url())).find(action=address)
    for _ in range(2):
        client.post(address)
    form = {"action": action, "_selected_action": ClubReport.objects.get(name=club.name).pk}
    owner = browser_of(account("Owner", is_staff=True, is_superuser=True))
    owner.post("/admin/tournaments/clubreport/", form)
    assert ClubReport.objects.get().handled
    expected = (f"Club {club.pk}", False) if action == "hide" else (club.name, True)
    assert Club.objects.values_list("name", "public").get() == expected


def test_there_an_entrants_link_gives_the_results_but_only_asks_too(ann, ben):
    event, kit = evening(ann, "Abe, Kit Smith*"), account("Kitty", parent=ben)
    link = named(event, "Kit Smith").get_absolute_url()
    page = Page(browser_of(ben).post(f"{link}claim/", {"id": kit.pk}, follow=True))
    assert "You have asked to join" in page.text
    assert (event.club.role_of(ben), event.club.role_of(kit)) == (Role.APPLICANT, Role.OUTSIDER)
    assert kit.entries.count() == 1
    assert ("Kit" in page.text.split(), "Kitty" in page.text) == (True, False)


def test_ticking_a_child_after_printing_its_card_protects_the_account(ann):
    person = (club := club_of(ann)).people.create(name="Mia Smith")
    sign_in_cards.make_cards(club, ann, [person.pk])
    people.edit(club, ann, person.pk, name="Mia Smith", is_child=True)
    pupil = club.people.get().player
    assert (pupil.parent, pupil.parent_is_teacher, pupil.name) == (ann, True, "Mia")
