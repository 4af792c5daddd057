"""The five places of the site's bar, and which of them a page is in."""

from typing import NamedTuple

from django import template
from django.template import RequestContext
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

register = template.Library()


class Place(NamedTuple):
    route: str
    name: StrOrPromise
    icon: str
    folders: str  # the first parts of its pages' addresses


HOME = Place("home", _("Home"), "home", "")
PLAY = Place(
    "play",
    pgettext_lazy("a place on the site", "Play"),
    "play",
    "play daily ladder lobby join pad puzzles tables rules strategy fair-shuffle",
)
CLUBS = Place("clubs", _("Clubs"), "clubs", "clubs events seat")
RESULTS = Place("leaderboard", _("Results"), "results", "leaderboards history statistics players")
ME = Place(
    "me",
    _("Me"),
    "person",
    "me account settings mail calendar family friends matches trophies backup",
)
PLACES = [HOME, PLAY, CLUBS, RESULTS, ME]


@register.inclusion_tag("components/places.html", takes_context=True)
def places(context: RequestContext, own: bool = False) -> dict[str, object]:
    """Draw the bar, with the page's own place marked. With `own` that is Me, at any address."""
    return {
        "places": PLACES,
        "current": ME if own else place_of(context.request.path_info),
        "player": context["player"],
    }


def place_of(path: str) -> Place | None:
    """Return the place that an address is in."""
    folder, *rest = path.strip("/").split("/")
    if folder == "tables" and len(rest) > 1:  # a match's scores, replay or review
        return RESULTS
    if folder == "players" and rest[1:] == ["challenge"]:
        return PLAY
    return next((place for place in PLACES if folder in place.folders.split(" ")), None)
