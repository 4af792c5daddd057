"""The hub's own `IN`."""

from accounts.models import Player
from games.live import InList


def test_it_finds_just_the_given_values_despite_quotes_and_brackets(ann, ben):
    awkward = 'a "b", {c} \\ é'
    Player.objects.filter(pk=ben.pk).update(display_name=awkward)

    def found(field, values):
        return list(Player.objects.filter(InList(field, values)).order_by("pk"))

    assert found("display_name", ["a", "NULL", awkward]) == [ben]
    assert found("pk", [ben.pk, 0, ann.pk]) == [ann, ben]
    assert found("pk", []) == found("display_name", ["b", "c"]) == []
