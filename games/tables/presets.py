"""The kinds of table on offer. Each is only a starting point for the options."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Preset(NamedTuple):
    title: StrOrPromise
    summary: StrOrPromise
    emblem: tuple[str, str]
    players: int
    options: Mapping[str, Any]


PRESETS = {
    "quick": Preset(
        _("Quick game"),
        _("One round of Go Boom."),
        ("7C", "7H"),
        players=4,
        options={"game": "classic", "scoring": "wins", "target": 1},
    ),
    "match": Preset(
        _("Match to 100"),
        _("Go Boom, and score what the others hold."),
        ("KS", "AH"),
        players=4,
        options={"game": "classic"},
    ),
    "little": Preset(
        _("Little ones"),
        _("One round, with every hand face up."),
        ("2D", "3D"),
        players=2,
        options={"game": "classic", "scoring": "wins", "target": 1, "open_hands": True},
    ),
    "party": Preset(
        _("Big party"),
        _("Three rounds, for up to twelve."),
        ("QH", "JC"),
        players=10,
        options={"game": "classic", "rounds": 3},
    ),
    "duel": Preset(
        _("Duel"),
        _("Two players, one pile, and jokers."),
        ("2S", "XX"),
        players=2,
        options={"game": "duel"},
    ),
    "eights": Preset(
        _("Crazy Eights"),
        _("Go Boom's cousin. Eights are wild."),
        ("8S", "8D"),
        players=4,
        options={"game": "eights"},
    ),
}
