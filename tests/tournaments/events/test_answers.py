import pytest

from games.tables.refusals import NotAllowed, Refusal
from goboom_site.personal.erasing import erase
from tests.conftest import account, browser_of
from tests.rig.pages import Page
from tests.tournaments.setups import club_of, people
from tests.tournaments.week_setups import night
from tournaments.clubs import membership
from tournaments.events import organising
from tournaments.events.answers import answer
from tournaments.events.room import door
from tournaments.models import Answer, Person


def said(event, player, reply):
    answer(event.code, player, player, reply)


def pressed(page):
    return [one["formaction"].split("/")[-2] for one in page.find(**{"aria-pressed": "true"})]


def test_coming_takes_a_place_and_any_other_answer_passes_it_on(ann, ben):
    event = night(club_of(ann, ben), cap=1)
    for player in (ann, ann, ben):
        said(event, player, "coming")
    assert list(event.entrants.values_list("player", "presence")) == [
        (ann.pk, "in"),
        (ben.pk, "listed"),
    ]
    said(event, ann, "maybe")
    assert list(event.entrants.values_list("player", "presence")) == [(ben.pk, "in")]


def test_a_parent_answers_for_a_child_on_the_clubs_page_and_nobody_else_can(ann, ben, outsider):
    club, kit = club_of(ann, ben, outsider), account("Kit", parent=ben)
    membership.add_child(club, ben, kit.pk)
    event, browser = night(club), browser_of(ben)
    for player, reply in ((ben, "no"), (kit, "coming")):
        browser.post(f"{event.get_absolute_url()}answer/{reply}/", {"id": player.pk})
    for address in (club.get_absolute_url(), event.get_absolute_url()):
        page = Page(browser.get(address))
        assert "Is Kit coming?" in page.text
        assert pressed(page) == ["no", "coming"]
    assert "Not coming: 1 Ben 2 members have not answered." in page.text
    with pytest.raises(NotAllowed):
        answer(event.code, outsider, kit, "no")


def test_a_teacher_is_asked_about_their_own_child_but_not_about_a_whole_class(ann):
    club = club_of(ann)
    for number in range(6):
        child = account(f"Kit{number}", parent=ann, parent_is_teacher=number > 0)
        membership.add_child(club, ann, child.pk)
    text = Page(browser_of(ann).get(night(club).get_absolute_url())).text
    assert [number for number in range(6) if f"Is Kit{number} coming?" in text] == [0]


def test_an_answer_after_the_start_takes_nobody_out(ann, ben):
    event = night(club_of(ann, ben))
    for player in (ann, ben):
        said(event, player, "coming")
    door.tick_everyone(event.code, ann)
    organising.start(event.code, ann)
    with pytest.raises(Refusal, match="too late to answer"):
        said(event, ben, "no")


def test_the_door_lists_people_by_their_answers_also_those_on_the_roster(ann):
    no, silent, maybe, coming = members = people(4)
    club = club_of(ann, *members)
    Person.objects.add_to_roster(
        club, [Person(name="Zed", player=coming), Person(name="Abe", player=no)]
    )
    event = night(club)
    for player, reply in ((no, "no"), (maybe, "maybe"), (coming, "coming")):
        said(event, player, reply)
    text = Page(browser_of(ann).get(f"{event.get_absolute_url()}door/")).text
    listed = f"Zed Coming|{maybe.name} Member Maybe|Ann Member|{silent.name} Member|Abe Not coming"
    assert listed.replace("|", " Tick in ") in text
    door.tick_everyone(event.code, ann)
    assert [one.player for one in event.entrants.filter(checked_in=True)] == [coming]


@pytest.mark.parametrize("published", [False, True])
def test_an_outsider_never_sees_answers_and_the_venue_only_if_published(client, ann, published):
    coming, maybe = people(2)
    club = club_of(ann, coming, maybe, public=True)
    event = night(club, venue_is_public=published)
    said(event, coming, "coming")
    said(event, maybe, "maybe")
    at, api = event.get_absolute_url(), f"/api/v1/events/{event.code}"
    with_venue = [club.get_absolute_url(), at, f"{at}calendar.ics", api, "/api/v1/events"]
    for address in [*with_venue, f"{at}results.csv", f"{at}standings/"]:
        text = client.get(address).content.decode()
        assert ("The hall" in text) == (published and address in with_venue), address
        assert not any(one.name in text for one in (coming, maybe)), address
    text = Page(browser_of(ann).get(at)).text
    assert all(words in text for words in ("The hall", coming.name, maybe.name))


def test_a_description_is_text_with_links_and_an_older_form_leaves_it_alone(ann):
    event, browser = night(club_of(ann)), browser_of(ann)
    form = {"name": "Night", "format": "mixer", "preset": "classic"}
    words = "<b>See</b> https://example.org/a javascript:alert(1)" + "\r\nx" * 970
    address = event.get_absolute_url()
    assert browser.post(f"{address}edit/", form | {"description": words, "venue": "Pub"}).url
    assert browser.post(f"{address}edit/", form).url
    page = Page(browser.get(address))
    assert "<b>See</b>" in page.text
    assert "Pub" in page.text
    assert [one["href"] for one in page.find(rel="nofollow")] == ["https://example.org/a"]


def test_an_online_event_keeps_no_venue_and_is_entered_as_before(ann):
    club, browser = club_of(ann), browser_of(ann)
    form = {
        "name": "Cup",
        "format": "mixer",
        "preset": "classic",
        "description": "",
        "venue": "Pub",
    }
    browser.post(f"{club.get_absolute_url()}events/new/", form)
    assert club.events.get().venue == ""
    address = night(club, in_room=False).get_absolute_url()
    actions = {one.get("formaction") for one in Page(browser.get(address)).find(name="id")}
    assert actions == {f"{address}{one}/" for one in ("enter", "answer/maybe", "answer/no")}


def test_the_answer_of_somebody_who_has_left_is_hidden_and_erasure_deletes_it(ann, ben):
    club = club_of(ann, ben)
    said(event := night(club), ben, "maybe")
    membership.remove(club, ben, club.members.get(player=ben).pk)
    assert "Ben" not in Page(browser_of(ann).get(event.get_absolute_url())).text
    erase(ben)
    assert not Answer.objects.exists()
