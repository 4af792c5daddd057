"""What a move takes from the hub in place of the database, and when it must not."""

import time
from unittest.mock import Mock

import pytest

from games.display.table import table_feed
from games.live import Viewer, hub
from games.live.access import StreamAccess
from games.live.subscribers import Subscriber, Topic
from games.models import Match, Move
from games.tables import play, presence
from games.tables.refusals import NotAllowed
from tests.conftest import browser_of
from tests.games.setups import fresh, rigged, table
from tests.settings import ON_POSTGRESQL

MINIMAL = {"HX-Request": "true", "Prefer": "return=minimal"}
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def watched(ann, ben, monkeypatch):
    """A table whose two players have streams here, just after Ann's first move."""
    match = rigged(table(ann, ben), "JD 2C 4C", "3D TH 9C")
    topic, browsers = Topic(table_feed, match.code), [browser_of(ann), browser_of(ben)]
    for player, browser in zip((ann, ben), browsers, strict=True):
        access = StreamAccess(browser.session.session_key, player.pk, player.password)
        viewer = Viewer(player.pk, False, "en", "")
        topic.subscribers.add(Subscriber(table_feed, match.code, viewer, access, ()))
    monkeypatch.setattr(hub, "topics", {("table", match.code): topic})
    monkeypatch.setattr(hub, "loop", Mock())
    monkeypatch.setattr(hub, "checked_at", time.monotonic() + 60)
    return play.make_move(match.code, "JD", match.version, ann), browsers[1]


def move(browser, match, card, headers=MINIMAL):
    form = {"move": card, "version": match.version}
    return browser.post(f"{match.get_absolute_url()}move/", form, headers=headers)


def test_a_move_at_a_watched_table_reads_nothing_and_answers_nothing(
    watched, django_assert_num_queries
):
    match, ben = watched
    statements = ["WITH"] if ON_POSTGRESQL else ["BEGIN", "UPDATE", "INSERT", "COMMIT"]
    with django_assert_num_queries(len(statements)) as queries:
        assert move(ben, match, "3D").status_code == 204
    assert [one["sql"].split()[0] for one in queries] == statements
    assert list(Move.objects.values_list("number", "seat__number", "text")) == [
        (1, 0, "JD"),
        (2, 1, "3D"),
    ]
    assert (fresh(match).state.turn, match.state.turn) == (0, 1)  # the held one stays as it was


def test_a_page_that_does_not_ask_for_an_empty_answer_gets_the_table(watched):
    match, ben = watched
    assert (
        f'data-version="{match.version + 1}"' in move(ben, match, "3D", {"HX-Request": "true"}).text
    )


def test_a_change_by_another_process_beats_the_held_table(watched, ben, monkeypatch):
    match, _browser = watched
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(hub, "topics", {})
        presence.resign(match.code, ben, match.seated[1].pk)
    assert hub.loaded("table", match.code) is match
    with pytest.raises(NotAllowed):
        play.make_move(match.code, "3D", match.version, ben)
    assert Move.objects.count() == 1


def test_a_refused_move_leaves_the_held_table_fit_for_the_next(watched):
    match, ben = watched
    assert [move(ben, match, card).status_code for card in ("TH", "3D", "3D")] == [422, 204, 409]


def test_a_new_name_or_privacy_reaches_a_held_table(watched, ben):
    match, browser = watched
    ben.display_name = "Benjamin"
    ben.save(update_fields=["display_name"])
    assert move(browser, match, "3D").status_code == 204
    assert hub.loaded("table", match.code).seated[1].name == "Benjamin"

    version = fresh(match).version
    ben.save(update_fields=["last_login"])
    assert Match.objects.get().version == version


@pytest.mark.parametrize("doubt", ["closed", "unchecked"])
def test_a_stream_vouches_for_its_session_only_while_it_is_checked(watched, doubt, monkeypatch):
    match, ben = watched
    ben.session.delete()
    if doubt == "closed":
        for subscriber in hub.topics["table", match.code].subscribers:
            subscriber.close()
    else:
        monkeypatch.setattr(hub, "checked_at", time.monotonic() - 3)
    assert move(ben, match, "3D").status_code == 403


def test_a_move_that_also_changes_its_seat_or_ends_the_round_is_stored_whole(ann, ben, watched):
    match, _browser = watched
    match.seated[1].missed = 1
    match.seated[1].save()
    for player, card in [(ben, "3D"), (ann, "2C"), (ben, "9C"), (ben, "TH")]:
        match = play.make_move(match.code, card, match.version, player)
    stored = fresh(match)
    assert (stored.seated[1].missed, stored.totals, stored.latest_round.winners) == (0, [0, 4], [1])
    assert (stored.version, Move.objects.count()) == (match.version, 5)
