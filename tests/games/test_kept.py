import pytest
from django.template import Context, Template
from django.utils import translation

from accounts.models import Player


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
