"""Who gets a seat at a rematch."""

import pytest

from games.tables import blocks, invitations, presence, seating
from games.tables.refusals import NotAllowed, StaleRequest
from games.tables.rematch import rematch
from goboom_site.personal.erasing import erase
from tests.conftest import account, browser_of
from tests.games.display.test_table_page import seen_by
from tests.games.finished import QUICK
from tests.games.setups import fresh, played_out, table
from tests.games.tables.test_seating import names, press
from tests.rig.pages import Page

pytestmark = pytest.mark.django_db


def finished_without(number, match):
    presence.resign(match.code, match.seated[number].holder, match.seated[number].pk)
    return played_out(match)


@pytest.mark.parametrize("order", ["ann olga ben", "olga ann ben", "ann ben olga"])
def test_a_leaver_who_joins_takes_nobodys_seat(ann, ben, outsider, order):
    match = finished_without(2, table(ann, ben, outsider, **QUICK))
    players = {"ann": ann, "ben": ben, "olga": outsider}
    first, second, last = (players[name] for name in order.split())
    rematch(match.code, first)
    assert bool(rematch(match.code, second).due_at) == (last == outsider)
    new = rematch(match.code, last)
    assert (sorted(names(new)), bool(new.due_at)) == (["Ann", "Ben", "Olga"], True)


@pytest.mark.parametrize("order", ["ann ben", "ben ann"])
def test_of_two_on_a_phone_the_one_who_stayed_gets_a_seat(ann, ben, order):
    match = seating.share_device(table(ann, ben, size=3, start=False, **QUICK).code, ben, "Mia")
    match = finished_without(2, seating.start(match.code, ann))
    for name in order.split():
        new = rematch(match.code, {"ann": ann, "ben": ben}[name])
    assert (sorted(names(new)), bool(new.due_at)) == (["Ann", "Ben"], True)


@pytest.mark.parametrize("is_open", [False, True])
def test_a_rematch_does_not_wait_for_a_deleted_account(ann, ben, outsider, is_open):
    match = played_out(table(ann, outsider, ben, **QUICK))
    if is_open:
        rematch(match.code, ann)
    erase(outsider)
    assert [rematch(match.code, one) for one in (ann, ben)][-1].due_at


def test_with_nobody_left_it_says_so(ann, ben):
    match = played_out(table(ann, ben, **QUICK))
    erase(ben)
    with pytest.raises(StaleRequest, match="Nobody is left"):
        rematch(match.code, ann)


def test_a_rematch_that_has_started_is_no_longer_offered(
    ann, ben, outsider, django_capture_on_commit_callbacks
):
    match = played_out(table(ann, ben, outsider, **QUICK))
    new = [rematch(match.code, one) for one in (ann, ben)][-1]
    version = fresh(match).version
    with django_capture_on_commit_callbacks(execute=True):
        seating.start(new.code, ann)
    assert fresh(match).version > version
    late = press(browser_of(outsider), match, "rematch")
    assert (late.status_code, Page(late).find(id="rematch")) == (409, [])
    assert "started without you" in seen_by(outsider, match).text
    assert "Go to the rematch" in seen_by(ben, match).text


def test_a_slow_page_is_not_told_that_its_own_game_has_started(ann, ben, outsider):
    match = table(ann, ben)
    for player, is_told in ((ben, False), (outsider, True)):
        late = press(browser_of(player), match, "luck", luck="a" * 32)
        assert late.status_code == 409, "or the browser would expect its number in the shuffle"
        assert ("already started" in Page(late).text) == is_told


def test_a_stranger_cannot_call_a_child_to_a_rematch_but_its_parent_can(ann, ben):
    kit = account("Kit", parent=ann)
    match = played_out(table(ann, ben, kit, **QUICK))
    rematch(match.code, ben)
    assert invitations.invitations_for(kit) == []
    with pytest.raises(NotAllowed, match="need an invitation"):
        rematch(match.code, kit)
    rematch(match.code, ann)
    assert rematch(match.code, kit).due_at


def test_nor_can_a_child_call_a_stranger(ann, ben):
    kit = account("Kit", parent=ann)
    match = played_out(table(ann, ben, kit, **QUICK))
    rematch(match.code, kit)
    assert (len(invitations.invitations_for(ann)), invitations.invitations_for(ben)) == (1, [])
    with pytest.raises(NotAllowed, match="child's table"):
        rematch(match.code, ben)


@pytest.mark.parametrize("how", ["removed", "blocked"])
def test_a_rematch_does_not_wait_for_somebody_who_may_not_come(ann, ben, outsider, how):
    match = played_out(table(ann, ben, outsider, **QUICK))
    new = rematch(match.code, ann)
    if how == "removed":
        seating.clear_seat(new.code, ann, rematch(match.code, ben).seat_of(ben.pk).pk)
    else:
        blocks.block(ann, ben)
    assert "Waiting for" not in seen_by(ann, rematch(match.code, outsider)).text
