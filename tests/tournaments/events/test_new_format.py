"""A format is its class and its place in `FORMATS`: the form, the pages and the worker follow."""

from tests.conftest import browser_of
from tests.rig.pages import Page
from tests.tournaments.setups import SHORT, club_of, people, played_to_the_end
from tournaments.events import entries, organising
from tournaments.formats.base import RoundsFormat
from tournaments.formats.catalogue import FORMATS


class Ladder(RoundsFormat):
    name = "ladder"
    title = "Ladder"
    summary = "Each meets their neighbour."
    pairs_only = True

    def draw(self, to_seat, chance):
        players = sorted(to_seat.players)
        return [[players[first : first + 2] for first in range(0, len(players), 2)]]


def test_a_format_defined_here_is_offered_played_and_shown(db, monkeypatch):
    monkeypatch.setitem(FORMATS, Ladder.name, Ladder())
    players = people(4)
    club, client = club_of(*players), browser_of(players[0])
    address = f"{club.get_absolute_url()}events/new/"
    form = Page(client.get(address))
    assert "Ladder Each meets their neighbour." in form.text
    assert {"data-for-two", "data-counts-rounds"} <= form.find(value="ladder")[0].keys()

    chosen = {"format": "ladder", "table_size": 4, "rounds": 2, "finale": "table", "finalists": 2}
    client.post(address, {"name": "Sample ladder", "preset": "classic", **chosen})
    club.events.update(options=SHORT)
    event = club.events.get()
    a, b, c, d = (entries.enter(event.code, player, player).pk for player in players)
    organising.start(event.code, players[0])
    played_to_the_end(event)

    seated = [{one.entrant_id for one in table.assignments.all()} for table in event.tables.all()]
    assert seated == [{a, b}, {c, d}, {a, b}, {c, d}, {a, c}]
    assert "Ladder: 2 rounds at tables of 2" in Page(client.get(event.get_absolute_url())).text
