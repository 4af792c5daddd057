"""A match is the same object for everybody, and names follow the viewer."""

import pytest

from games.display.table import table_feed
from games.history.records import record_of
from games.live import Viewer
from games.models import Seat, naming
from tests.conftest import account
from tests.games.setups import fresh, played_out, table


@pytest.fixture
def match(ann):
    hermit = account("Hermione", is_private=True)
    return fresh(table(ann, hermit, setup={"public": True}, scoring="wins", target=1))


def test_viewers_of_one_match_get_their_own_names_in_any_order(match, ann, outsider):
    for viewer_id in (ann.pk, None, ann.pk, outsider.pk):
        name = "Hermione" if viewer_id == ann.pk else "Private player"
        assert naming.seat_names(match, viewer_id) == ["Ann", name]
        assert naming.seat_name(match.seated[1], viewer_id) == name


def test_showing_a_table_to_somebody_writes_nothing_on_its_models(match, ann):
    def attributes():
        return [set(vars(one)) for one in (match, *match.seated)]

    match.state  # noqa: B018 (kept on the match, and the same for everybody)
    before, viewer = attributes(), Viewer(ann.pk, False, "en", "")
    assert "Hermione" in str(table_feed.render_loaded(match, [viewer])[viewer])
    assert attributes() == before
    assert match.seated[1].name == "Private player"


def test_forgetting_the_viewer_shows_too_little(match):
    alone = Seat.objects.get(match=match, number=1)
    assert [alone.name, str(alone)] == ["Private player"] * 2
    assert record_of(played_out(match))["players"] == ["Ann", "Private player"]
