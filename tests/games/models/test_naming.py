"""A match is the same object for everybody, and names follow the viewer."""

import pytest

from accounts.circles import Circle
from games.display.table import table_feed
from games.history import History
from games.history.records import record_of
from games.live import Viewer
from games.models import Seat, naming
from goboom_site.personal.erasing import erase
from tests.conftest import account
from tests.games.setups import fresh, played_out, table


@pytest.fixture
def match(ann):
    hermit = account("Hermione", is_private=True)
    return fresh(table(ann, hermit, setup={"public": True}, scoring="wins", target=1))


def test_viewers_of_one_match_get_their_own_names_in_any_order(match, ann, outsider):
    for viewer in (ann, None, ann, outsider):
        name = "Hermione" if viewer == ann else "Private player"
        assert naming.seat_names(match, Circle.of(viewer)) == ["Ann", name]
        assert naming.seat_name(match.seated[1], Circle.of(viewer)) == name


def test_deleted_players_are_told_apart_at_a_table_and_among_opponents(ann, ben, outsider):
    match = played_out(table(ann, ben, outsider, scoring="wins", target=1))
    for player in (ben, outsider):
        erase(player)
    former = ["Former player", "Former player 2"]
    assert naming.seat_names(fresh(match), Circle.of(ann))[1:] == former
    assert list(History(ann, ann).recent_opponents().values()) == former


def test_a_typed_number_makes_no_two_names_alike():
    assert naming.numbered(["Al", "Al 2", "al"]) == ["Al", "Al 2", "al 3"]


def test_showing_a_table_to_somebody_writes_nothing_on_its_models(match, ann):
    def attributes():
        return [set(vars(one)) for one in (match, *match.seated)]

    match.state, match.circles  # noqa: B018 (kept on the match, and no name is in them)
    before, viewer = attributes(), Viewer(ann.pk, False, "en", "")
    assert "Hermione" in str(table_feed.render_loaded(match, [viewer])[viewer])
    assert attributes() == before
    assert match.seated[1].name == "Private player"


def test_forgetting_the_viewer_shows_too_little(match):
    alone = Seat.objects.get(match=match, number=1)
    assert [alone.name, str(alone)] == ["Private player"] * 2
    assert record_of(played_out(match))["players"] == ["Ann", "Private player"]
