"""Checks that a site lost nothing in a drill. Each check returns how many things it looked at."""

from collections import defaultdict

from tests.rig.crowd import Crowd
from tests.rig.drill import THE_CUP
from tests.rig.site import Site

REBUILT = {
    "games_rating": "player_id, game, month, mu, sigma, matches",
    "games_ratingchange": "*",
    "games_result": "*",
}
PLACES_AFRESH = """
from random import Random
from tournaments.models import Event
from tournaments.events.programme import programme_of
print(sorted(programme_of(Event.objects.get(name='Sample cup')).next_step(Random()).places.items()))
"""


def audit(site: Site, crowd: Crowd) -> dict[str, int]:
    """Run every check, and fail if any had nothing to look at."""
    counts = {
        "acknowledged moves stored once": _moves_stored_once(site, crowd),
        "turns of people, none made for them": _no_turn_lost(site),
        "matches verified": _matches_verify(site, crowd),
        "rating changes equal to a rebuild": _ratings_as_rebuilt(site),
        "tournament results equal to their matches": _standings_as_rebuilt(site),
    }
    assert all(counts.values()), counts
    return counts


def _moves_stored_once(site: Site, crowd: Crowd) -> int:
    """Match clicks to stored turns. Draws and the card that ends them are one turn."""
    turns, drawing = defaultdict(list), False
    for code, number, text, bot in site.sql(
        "SELECT code, r.number, text, bot FROM games_move m JOIN games_round r ON r.id = round_id"
        " JOIN games_match g ON g.id = match_id ORDER BY round_id, m.number"
    ):
        if not drawing:
            turns[code, number].append((text, bot))
        drawing = text == "draw"
    stored = {
        (*deal, index, text)
        for deal, made in turns.items()
        for index, (text, bot) in enumerate(made)
        if not bot
    }
    clicked = defaultdict(list)
    for code, seen, status, *_ in crowd.clicks:
        clicked[status].append((code, seen.round, seen.turns, seen.move))
    acknowledged = set(clicked[200])
    assert len(acknowledged) == len(clicked[200]), "one turn was acknowledged twice"
    assert acknowledged <= stored, f"lost: {acknowledged - stored}"
    # A click whose answer was lost may have been stored. The long table's last is not recorded.
    unasked = stored - acknowledged.union(clicked[0], clicked[502], clicked[503])
    assert not {turn for turn in unasked if turn[0] != crowd.tables[0].code}, unasked
    return len(acknowledged)


def _no_turn_lost(site: Site) -> int:
    made_by = site.sql(
        "SELECT m.bot, match_id, made_at FROM games_move m JOIN games_seat s ON s.id = seat_id"
        " WHERE player_id IS NOT NULL AND text <> 'draw'"
    )
    lost = [f"match {match} at {moment}" for bot, match, moment in made_by if bot]
    assert not lost, f"a bot moved for a person: {lost}"
    return len(made_by)


def _matches_verify(site: Site, crowd: Crowd) -> int:
    file = site.folder / "records.jsonl"
    code = (
        "from games.models import Match; from games.history.records import as_line, record_of\n"
        "for match in Match.objects.filter(status='finished'):"
        " print(as_line(record_of(match)).strip())"
    )
    file.write_text(_succeeds(site, "shell", "--no-imports", "-c", code))
    _succeeds(site, "verify", file)
    return len(file.read_text().splitlines())


def _ratings_as_rebuilt(site: Site) -> int:
    def derived() -> list[set[object]]:
        return [set(site.sql(f"SELECT {what} FROM {table}")) for table, what in REBUILT.items()]

    before = derived()
    _succeeds(site, "rebuild")
    assert derived() == before
    rated = "SELECT 1 FROM games_seat JOIN games_match g ON g.id = match_id WHERE rated"
    counted = "verdict <> 'daily_limit'"  # since each table plays match after match
    assert len(before[1]) == len(site.sql(f"{rated} AND status = 'finished' AND {counted}"))
    return len(before[1])


def _standings_as_rebuilt(site: Site) -> int:
    chairs = site.sql(
        "SELECT c.place, c.total, c.points, s.place, s.total, r.gained FROM tournaments_chair c"
        " JOIN tournaments_table t ON t.id = table_id"
        " JOIN tournaments_entrant e ON e.id = entrant_id"
        " LEFT JOIN games_seat s ON s.match_id = t.match_id AND s.label = e.label"
        " LEFT JOIN games_result r ON r.seat_id = s.id"
        f" WHERE e.event_id IN (SELECT id {THE_CUP})"
    )
    assert all(chair[:3] == chair[3:] for chair in chairs)
    places = site.sql(
        "SELECT id, place FROM tournaments_entrant"
        f" WHERE event_id IN (SELECT id {THE_CUP}) ORDER BY id"
    )
    assert _succeeds(site, "shell", "--no-imports", "-c", PLACES_AFRESH).strip() == str(places)
    return len(chairs)


def _succeeds(site: Site, *arguments: object) -> str:
    result = site.goboom(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout
