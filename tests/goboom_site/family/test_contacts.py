"""Who is what to a child, and how a guardian changes that."""

import json
from functools import partial
from io import BytesIO
from zipfile import ZipFile

import pytest

from accounts.circles import Circle
from accounts.made_names import made_name
from accounts.models import Contact, Player, Report
from games.display.table import table_feed
from games.live import Viewer
from games.models import Invitation
from games.tables import blocks, contacts, invitations, opening, seating, talk
from goboom_site.personal.erasing import erase
from tests.conftest import account, browser_of
from tests.games.display.test_table_page import seen_by
from tests.games.finished import QUICK, downloaded
from tests.games.setups import fresh, played_out, table, together
from tests.games.tables.test_safety import hears
from tests.games.tables.test_seating import press
from tests.rig.pages import Page
from tests.tournaments.setups import club_of, event_of
from tournaments.clubs import membership

pytestmark = pytest.mark.django_db


def tie(one, other):
    """Return whether the two see each other's words and may invite, which goes both ways."""
    both = {
        (Circle.of(a).knows(b), invitations.may_invite(a, b))
        for a, b in ((one, other), (other, one))
    }
    (found,) = both
    return {(True, True): "close", (True, False): "club-mates", (False, False): "strangers"}[found]


def answer(guardian, child, other, answer):
    form = {"player": other.pk, "answer": answer}
    return Page(browser_of(guardian).post(f"/family/{child.pk}/answer/", form, follow=True))


def test_guardians_and_their_children_are_family_but_pupils_are_club_mates(ann, ben, kit, outsider):
    half_sister = account("Sis", parent=outsider, second_guardian=ann)
    pupil, classmate = (account(name, parent=ann, parent_is_teacher=True) for name in "PQ")
    assert {tie(kit, ann), tie(kit, half_sister), tie(half_sister, ann), tie(pupil, ann)} == {
        "close"
    }
    assert {tie(pupil, classmate), tie(pupil, kit)} == {"club-mates"}
    assert {tie(kit, ben), tie(kit, outsider)} == {"strangers"}
    assert browser_of(pupil).get("/players/q/").status_code == 404


def test_a_club_makes_club_mates_for_as_long_as_both_belong(ann, ben, kit, outsider):
    club = club_of(ann, ben)
    membership.add_child(club, ann, kit.pk)
    membership.ask_to_join(club, outsider)
    assert (tie(kit, ben), tie(kit, outsider)) == ("club-mates", "strangers")
    membership.remove(club, ben, ben.memberships.get().pk)
    assert tie(kit, ben) == "strangers"


def test_sharing_a_table_asks_the_parent_and_gives_no_right(ann, ben, kit):
    table(ann, ben, kit)
    assert tie(kit, ben) == "strangers"
    assert "One request about your children" in Page(browser_of(ann).get("/")).text
    page = Page(browser_of(ann).get(f"/family/{kit.pk}/"))
    assert f"Ben ben Your child sees them as {made_name(ben.pk)}." in page.text

    answer(ann, kit, ben, "approve")
    assert tie(kit, ben) == "close"
    assert "request" not in Page(browser_of(ann).get("/")).text
    assert [set(invitations.companions(one)) for one in (ben, kit)] == [{ann, kit}, {ann, ben}]


def test_a_no_is_not_asked_again_and_an_event_asks_nothing(ann, ben, kit, outsider):
    table(ann, ben, kit)
    answer(ann, kit, ben, "decline")
    table(ann, ben, kit)
    membership.add_child(club := club_of(ann, outsider), ann, kit.pk)
    match = event_of(kit, outsider, club=club).tables.get().match
    match.seats.update(ready=True)
    with seating.locked_waiting_match(match.code) as waiting:
        seating.begin(waiting)
    assert list(Contact.objects.values_list("other", "answer")) == [(ben.pk, "declined")]


def test_between_two_children_both_sides_approve(ann, ben, kit, lou):
    match = table(ann, kit, size=3, start=False)
    seating.start(seating.share_device(match.code, ben, child=lou.pk).code, ann)
    assert "once the other child's guardian" in answer(ann, kit, lou, "approve").text
    assert tie(kit, lou) == "strangers"
    asked = Page(browser_of(ben).get(f"/family/{lou.pk}/")).text
    assert ("Ann, who looks after them, has said yes." in asked, "Kit" in asked) == (True, False)
    assert "Kit" in answer(ben, lou, kit, "approve").text
    assert (tie(kit, lou), tie(kit, ben)) == ("close", "strangers")
    answer(ann, kit, lou, "decline")
    assert tie(kit, lou) == "strangers"


@pytest.mark.django_db(transaction=True)
def test_two_parents_can_approve_at_the_same_moment(ann, ben, kit, lou):
    for _ in range(5):
        Contact.objects.all().delete()
        together(partial(contacts.approve, ann, kit, lou), partial(contacts.approve, ben, lou, kit))
        assert tie(kit, lou) == "close"


def test_a_teacher_can_make_friends_of_two_pupils_in_one_press(ann):
    pupil, classmate = (account(name, parent=ann, parent_is_teacher=True) for name in "PQ")
    browser_of(ann).post(f"/family/{pupil.pk}/", {"chosen": classmate.pk, "username": ""})
    assert tie(pupil, classmate) == "close"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("nobody", "No public profile"),
        ("lou", "No public profile"),
        ("ann", "They are family"),
        ("", "Name one"),
    ],
)
def test_approving_by_username_says_what_is_wrong_and_confirms_no_child(
    ann, kit, lou, typed, reason
):
    page = browser_of(ann).post(f"/family/{kit.pk}/", {"username": typed}, follow=True)
    assert reason in Page(page).text
    assert not Contact.objects.exists()


def test_a_guardian_cannot_approve_an_id_that_was_not_offered(ann, kit, lou):
    browser_of(ann).post(f"/family/{kit.pk}/", {"username": "", "chosen": lou.pk})
    answer(ann, kit, lou, "approve")
    assert not Contact.objects.exists()


def test_a_parent_approves_a_guest_in_the_waiting_room(client, ann, kit):
    match = table(ann, kit, size=3, start=False)
    press(client, match, "sit", name="Granny")
    assert "Granny" not in seen_by(kit, match).text
    assert "Approve for Kit" in seen_by(ann, match).text
    press(browser_of(ann), match, "approve", seat=fresh(match).seated[2].pk)
    assert "Granny" in seen_by(kit, match).text
    assert "Kit" in Page(client.get(match.get_absolute_url())).text
    assert "Approve for" not in seen_by(ann, match).text


def test_an_answer_redraws_open_tables_and_a_move_asks_nothing_about_it(
    ann, ben, kit, django_capture_on_commit_callbacks, django_assert_num_queries
):
    match = fresh(table(ann, ben, kit))
    viewers = [Viewer(one.pk, False, "en", "", is_child=one.is_child) for one in (ann, ben, kit)]
    table_feed.render_loaded(match, viewers)
    with django_assert_num_queries(0):
        assert "Kit" not in str(table_feed.render_loaded(match.copy(), viewers)[viewers[1]])
    with django_capture_on_commit_callbacks(execute=True):
        contacts.approve(ann, kit, ben)
    assert fresh(match).version == match.version + 1


def test_the_parent_sees_invitations_games_and_history_and_can_turn_one_down(ann, ben, kit):
    contacts.approve(ann, kit, ben)
    over, playing = played_out(table(kit, "tips", **QUICK)), table(kit, "tips")
    asked = opening.challenge(ben, kit, "quick")
    page = Page(browser_of(ann).get(f"/family/{kit.pk}/"))
    assert "From Ben" in page.text
    for address in (
        asked.get_absolute_url(),
        playing.get_absolute_url(),
        f"/tables/{over}/scores/",
    ):
        assert page.find(href=address)
    browser_of(ann).post(f"/family/{kit.pk}/decline/", {"id": kit.invitations.get().pk})
    assert invitations.invitations_for(kit) == []


def test_an_invitation_ends_with_the_approval(ann, ben, kit):
    contacts.approve(ann, kit, ben)
    match = opening.challenge(ben, kit, "quick")
    answer(ann, kit, ben, "decline")
    assert "invites you" not in Page(browser_of(kit).get("/")).text
    assert press(browser_of(kit), match, "sit").status_code == 403


@pytest.mark.parametrize("also", ["block", "report"])
def test_an_invitation_can_be_blocked_or_reported(ann, ben, kit, also):
    contacts.approve(ann, kit, ben)
    match, child = opening.challenge(ben, kit, "quick"), browser_of(kit)
    assert Page(child.get("/")).find(name="also", value=also)
    press(child, match, "decline", also=also)
    assert not Invitation.objects.filter(declined=False).exists()
    assert tie(kit, ben) == {"block": "strangers", "report": "close"}[also]
    assert list(Report.objects.values_list("name", flat=True)) == ["Ben"] * (also == "report")


def test_a_parents_block_silences_both_in_the_childs_running_game(ann, ben, kit):
    contacts.approve(ann, kit, ben)
    match = opening.challenge(ben, kit, "quick")
    seating.start(seating.sit(match.code, kit).code, ben)
    answer(ann, kit, ben, "block")
    talk.say(match.code, ben, "hello")
    assert not hears(kit, match)
    assert press(browser_of(kit), match, "unmute", seat=match.seated[0].pk).status_code == 403
    assert fresh(match).seated[0].muted == [fresh(match).seated[1].pk]


def test_a_parents_block_holds_at_a_tournaments_table(ann, ben, kit):
    membership.add_child(club := club_of(ann, ben), ann, kit.pk)
    blocks.block(ann, ben)
    one, other = event_of(kit, ben, club=club).tables.get().match.seated
    assert (one.muted, other.muted) == ([other.pk], [one.pk])


def test_a_block_between_two_guardians_parts_neither_from_the_child(ann, ben):
    child = account("Kit", parent=ann, second_guardian=ben)
    blocks.block(ann, ben)
    assert {tie(child, ann), tie(child, ben)} == {"close"}


def test_a_report_holds_the_real_name_which_its_maker_never_sees(ann, ben, kit):
    match = table(ann, ben, kit)
    press(browser_of(kit), match, "report", seat=match.seated[1].pk)
    assert Report.objects.get().name == "Ben"
    with ZipFile(BytesIO(downloaded(browser_of(kit).get("/account/download/")))) as archive:
        details = json.loads(archive.read("account.json"))
    assert details["reports_made"][0]["name"] == made_name(ben.pk)
    assert details["contacts"] == [{"name": made_name(ben.pk), "answer": "pending"}]


def test_erasing_either_side_erases_the_contact(ann, ben, kit, lou):
    for other in (ben, lou):
        contacts.approve(ann, kit, other)
    erase(ben)
    assert not Contact.objects.exists()


def test_a_child_is_offered_nothing_that_is_its_guardians_to_do(ann, ben, kit):
    membership.add_child(club := club_of(ann, ben), ann, kit.pk)
    child = browser_of(kit)
    assert not Page(child.get("/account/")).find(href="/account/password/")
    assert "Leave the club" not in Page(child.get(f"{club.get_absolute_url()}members/")).text
    assert not Page(child.get("/players/ben/")).find(href="/players/ben/challenge/")
    assert Page(child.get("/players/ann/")).find(href="/players/ann/challenge/")


def test_a_childs_username_is_suggested_by_the_site_and_any_taken_one_refused_alike(
    client, ann, kit
):
    (field,) = Page(browser_of(ann).get("/family/")).find(name="username")
    assert field["value"].rstrip("0123456789").isalpha()
    assert not Player.objects.named(field["value"]).exists()
    refusals = {Page(client.post("/sign-up/", {"username": name})).text for name in ("kit", "ann")}
    assert ["not available" in text for text in refusals] == [True]


def test_made_names_are_never_alike():
    assert len({made_name(id) for id in range(5000)}) == 5000
