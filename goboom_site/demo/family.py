"""A sample child, with a match behind it, an invitation, and a request for its guardian."""

from random import Random

from django.contrib.auth.hashers import make_password

from accounts.models import Player
from games.models import Match
from games.tables import contacts, opening, seating
from games.tables.locking import locked_match
from games.tables.presets import PRESETS
from goboom_site.demo.matches import play_out


def sample_family(players: list[Player]) -> Match:
    """Give the first player a child, who has met the next two. Return that match."""
    parent, friend, stranger = players[:3]
    child = Player.objects.create(
        username="sample-child",
        display_name="Badger cub (sample)",
        password=make_password(None),
        parent=parent,
    )
    code = opening.open_table(parent, PRESETS["quick"].options, 4).code
    for player in (child, friend, stranger):
        seating.sit(code, player)
    seating.start(code, parent)
    with locked_match(code) as match:
        play_out(match, Random())
    contacts.approve(parent, child, friend)
    opening.challenge(friend, child, "quick")
    return match
