"""Finished matches, made through the same doors as real ones."""

from datetime import UTC, datetime

from games.history import totals
from games.models import Ending
from games.tables import presence
from games.tables.locking import locked_match
from games.tables.rounds import cut_short
from games.tasks import settling
from tests.games.setups import fresh, moves, rigged, table
from tests.rig.pages import Page

QUICK = {"scoring": "wins", "target": 1}


def won_by(winner, *losers, held="KD", on=None, kind=None, **setup):
    """A quick game, already settled. Each loser is placed below the one before."""
    match = table(winner, *losers, setup=setup, **QUICK)
    if kind:  # only now, since nobody can sit down at a tournament's table
        match.kind = kind
        match.save()
        match.seats.update(verdict="")
    extra = ["", "2C", "3C", "4C", "5C"]
    hands = [held, *(f"{'QJT9'[n]}H {extra[n + 1]}" for n in range(len(losers) - 1))]
    match = moves(rigged(match, "5D", *hands), "5D")
    if on:
        dated(match, on)
    settling.settle(match.code)
    return fresh(match)


def dated(match, when):
    moment = datetime.fromisoformat(when).replace(tzinfo=UTC)
    type(match).objects.filter(pk=match.pk).update(started_at=moment, finished_at=moment)
    with totals.changing(match.results.all()):
        match.results.update(finished_at=moment)


def resigned_by(player, match):
    match = presence.resign(match.code, player, match.seat_of(player.pk).pk)
    settling.settle(match.code)
    return fresh(match)


def abandoned(match):
    with locked_match(match.code) as locked:
        cut_short(locked, Ending.ABANDONED)
    return fresh(match)


def listed(client, address):
    """The codes of the matches in a history, through all its pages."""
    codes = []
    while address:
        response = client.get(address)
        assert response.status_code == 200, address
        links = Page(response).find(tag="a")
        codes += [a["href"].split("/")[2] for a in links if a["href"].endswith("/scores/")]
        address = next((a["href"] for a in links if a.get("rel") == "next"), None)
    return codes


def codes(*matches):
    return [match.code for match in matches]


def downloaded(response):
    return b"".join(response.streaming_content)
