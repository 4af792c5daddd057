import pytest
from django.template import Context, Template
from django.utils import translation

from accounts.models import Player
from games.display.table import table_feed
from games.live import Viewer
from games.tables import play
from games.templatetags import kept
from tests.games.setups import table


def template(text):
    compiled = Template("{% load i18n kept %}" + text)
    return lambda **values: compiled.render(Context(values))


def test_markup_is_drawn_once_for_the_same_values():
    class Card:
        looks = 0

        def face(self):
            self.looks += 1
            return "<J>"

    draw, card = template("{% kept card seat %}{{ card.face }}{{ seat }}{% endkept %}"), Card()
    drawn = [draw(card=card, seat=seat) for seat in (0, 2, 0)]
    assert (drawn, card.looks) == (["&lt;J&gt;0", "&lt;J&gt;2", "&lt;J&gt;0"], 2)


def test_the_body_cannot_see_a_value_that_the_tag_does_not_name():
    assert template("{% kept seat %}{{ seat }}{{ hand }}{% endkept %}")(seat=1, hand="JD") == "1"


def test_each_language_has_its_own_markup():
    draw = template("{% kept seat %}{% translate 'Monday' %}{% endkept %}")
    with translation.override("de"):
        german = draw(seat=1)
    assert (german, draw(seat=1)) == ("Montag", "Monday")


def test_a_model_is_refused_since_it_changes_and_stays_equal():
    with pytest.raises(TypeError, match="older self"):
        template("{% kept pair %}{% endkept %}")(pair=(1, Player(pk=1)))


@pytest.mark.parametrize("game", ["classic", "eights"])
def test_what_is_pushed_is_what_a_fresh_look_gives(ann, ben, outsider, game, monkeypatch):
    Player.objects.filter(pk=ben.pk).update(is_private=True)
    match = table(ann, ben, game=game, rounds=2, hand_size=3, setup={"public": True})
    viewers = [Viewer(one.pk, False, "en", "http://testserver") for one in (ann, outsider, ben)]
    while match.status == "playing":
        if match.between_rounds:
            reader = next(seat.player for seat in match.seated if not seat.ready)
            match = play.ready_for_next_round(match.code, match.round_number, reader)
        else:
            mover = match.seated[match.state.turn]
            move = match.view_from(mover.number).legal[0]
            match = play.make_move(match.code, move, match.version, mover.player)
        pushed = table_feed.render_loaded(match, viewers)
        with monkeypatch.context() as forgetting:
            forgetting.setattr(kept, "_drawn", kept._drawn.__wrapped__)
            for viewer in viewers:
                assert pushed[viewer] == table_feed.render(match.code, [viewer])[1][viewer]
        assert ["Ben" in pushed[viewer] for viewer in viewers[:2]] == [True, False]
