"""How many times people have to come to a slow table for one deal.

A visit lasts for as long as the table needs the same person. Every seat plays as the careful bot
does, through the site's own tables, in a database that is thrown away.
"""

from random import Random
from statistics import mean, stdev

from benchmarks.scratch import scratch_database

DAY = 24 * 60 * 60
MATCHES, DEALS = 10, 10
TABLES = [("classic", 2), ("classic", 3), ("classic", 4), ("duel", 2), ("eights", 2)]


def visits_a_deal(game: str, size: int, number: int, *, plays_forced: bool) -> float:
    """Play one match, and return its visits for each deal, all the players' together."""
    from accounts.models import Player
    from games.bots import BOTS
    from games.tables import opening, play, seating

    host, *others = Player.objects.order_by("pk")[:size]
    options, seed = {"game": game, "rounds": DEALS}, f"{game} {size} {number}"
    setup = {"turn_seconds": DAY, "plays_forced": plays_forced}
    code = opening.open_table(host, options, size, seed, "", **setup).code
    for other in others:
        seating.sit(code, other)
    match, chance, here, visits = seating.start(code, host), Random(number), None, 0
    while not match.finished_at:
        if (turn := match.state.turn) is None:
            match = play.ready_for_next_round(code, match.round_number, here)
            continue
        mover = match.seated[turn].player
        here, visits = mover, visits + (mover != here)
        match = play.make_move(
            code, BOTS["tips"](match.view_from(turn), chance), match.version, here
        )
    return visits / match.round_number


def measure(game: str, size: int, *, plays_forced: bool) -> list[float]:
    """Return `visits_a_deal` of each match. Nothing is kept, so the shuffles can be used again."""
    from django.db import transaction

    with transaction.atomic():
        found = [visits_a_deal(game, size, n, plays_forced=plays_forced) for n in range(MATCHES)]
        transaction.set_rollback(True)
    return found


def report() -> None:
    from accounts.models import Player
    from games.engine.rulebook import GAMES

    for number in range(max(size for _game, size in TABLES)):
        Player.objects.create(username=f"player-{number}")
    print(f"Visits a deal: the mean of {MATCHES} matches of {DEALS} deals, and its standard error")
    print(f"{'table':16}{'all by hand':>14}{'forced moves play':>20}{'share':>8}")
    for game, size in TABLES:
        both = [measure(game, size, plays_forced=False)]
        if GAMES[game].lone_moves_may_play:
            both += [measure(game, size, plays_forced=True)]
        before, *after = (f"{mean(one):.1f} ± {stdev(one) / MATCHES**0.5:.1f}" for one in both)
        share = f"{after[0]:>20}{mean(both[1]) / mean(both[0]):>8.0%}" if after else ""
        print(f"{f'{game} for {size}':16}{before:>14}{share}", flush=True)


if __name__ == "__main__":
    with scratch_database():
        report()
