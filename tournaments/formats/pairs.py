"""Tables of two: the round robin's circle, and pairing by maximum-weight matching."""

from collections.abc import Callable, Sequence
from random import Random

from tournaments.formats.leads import share_leads
from tournaments.formats.matching import heaviest_matching
from tournaments.formats.tables import Draw, PastSeating, pair

NEIGHBOURS = 24  # in the order given. Only if that leaves a rematch is every pair looked at
BYE = -1
LOOKS_AHEAD = 30

Cost = Callable[[int, int], int | None]  # of two places in the order; None if they must not meet


def circle(players: Sequence[int], number: int) -> Draw:
    """Return one round of a round robin: one player stays, and the rest move round."""
    still, *ring = [BYE, *players] if len(players) % 2 else players
    turn = number % len(ring)
    ring = ring[turn:] + ring[:turn]
    tables = [[ring[n], ring[-n]][:: (-1) ** n] for n in range(1, len(ring) // 2 + 1)]
    return _tidy([[still, ring[0]][:: (-1) ** turn], *tables])  # reversed in turn, for the lead


def next_of_round_robin(players: Sequence[int], starters: Sequence[int], past: PastSeating) -> Draw:
    """Return a round robin's next round.

    It keeps to the starters' circle while that serves, which it does until somebody enters late.
    """
    present = set(players)
    draw = _tidy([[one for one in two if one in present] for two in circle(starters, past.rounds)])
    games = [pair(*table) for table in draw if table[1:]]
    if not games or any(past.met[two] for two in games) or present - set(starters):

        def cost(a: int, b: int) -> int | None:
            # Those with the most games to catch up on play first, of those who have rested most.
            two = players[a], players[b]
            rested, played = (sum(count[p] for p in two) for count in (past.small, past.seated))
            return None if past.met[pair(*two)] else played - 2000 * rested

        share_leads([draw := _matched(players, cost, len(players))], past.led)
    return draw


def _is_fresh(draw: Draw, players: Sequence[int], past: PastSeating) -> bool:
    """Return whether a draw has no rematch, and its bye goes to somebody who is due one."""
    due = min(_bye_order(player, past) for player in players)
    return all(
        not past.met[pair(*table)] if table[1:] else _bye_order(table[0], past) == due
        for table in draw
    )


def by_score(scores: dict[int, int], past: PastSeating, rounds_left: int, chance: Random) -> Draw:
    """Pair like with like, without a rematch now or, if that can be seen coming, later."""
    players = sorted(chance.sample(sorted(scores), len(scores)), key=lambda one: -scores[one])
    draw = _by_score(players, scores, past)
    # While everyone has yet to meet half the field, there is always a way on.
    if len(players) < 2 * (past.rounds + rounds_left) <= 2 * len(players):
        for blur in range(LOOKS_AHEAD):
            blurred = {one: score + chance.randint(0, blur) for one, score in scores.items()}
            other = _by_score(chance.sample(players, len(players)), blurred, past) if blur else draw
            if _is_fresh(other, players, past) and _goes_on(other, past, rounds_left - 1, chance):
                return other
    return draw


def _bye_order(player: int, past: PastSeating) -> tuple[int, int]:
    """Return a key that sorts first whoever is due a bye.

    Fewest byes first. Then whoever missed no round, or coming late would earn a free point.
    """
    return past.small[player], past.rounds - past.seated[player]


def _by_score(players: list[int], scores: dict[int, int], past: PastSeating) -> Draw:
    lowest, field = min(scores.values()), [*players, BYE] if len(players) % 2 else players
    rematch = len(field) * (max(scores.values()) - lowest + 2) ** 2
    due = min(_bye_order(player, past) for player in players)

    def cost(a: int, b: int) -> int | None:
        one, other = field[a], field[b]
        if other == BYE:
            return (scores[one] - lowest + 1) ** 2 if _bye_order(one, past) == due else None
        return rematch * past.met[pair(one, other)] ** 2 + (scores[one] - scores[other]) ** 2

    draw = _matched(field, cost, NEIGHBOURS)
    return draw if _is_fresh(draw, players, past) else _matched(field, cost, len(field))


def _goes_on(draw: Draw, past: PastSeating, rounds: int, chance: Random) -> bool:
    """Return whether a few tries find so many more rounds without a rematch or a second bye."""
    field = [one for table in draw for one in table]
    field += [BYE] * (len(field) % 2)
    played = {*past.met, *(pair(*[*table, BYE][:2]) for table in draw)}
    played |= {(BYE, one) for one in past.small}

    def one_try(met: set[tuple[int, int]]) -> bool:
        def cost(a: int, b: int) -> int | None:
            return None if pair(field[a], field[b]) in met else chance.randrange(100)

        for _ in range(rounds):
            if len(tables := _matching(len(field), cost, len(field))) < len(field) // 2:
                return False
            met.update(pair(field[a], field[b]) for a, b in tables)
        return True

    return any(one_try(set(played)) for _ in range(5))


def _matched(field: Sequence[int], cost: Cost, reach: int) -> Draw:
    tables = [[field[a], field[b]] for a, b in _matching(len(field), cost, reach)]
    seated = {one for table in tables for one in table}
    return _tidy([*tables, *([one] for one in field if one not in seated)])


def _matching(count: int, cost: Cost, reach: int) -> list[tuple[int, int]]:
    """Return as many pairs as can be, at the least cost.

    All can reach the last place, a bye's.
    """
    edges = [
        (a, b, price)
        for a in range(count - 1)
        for b in (*range(a + 1, min(a + 1 + reach, count - 1)), count - 1)
        if (price := cost(a, b)) is not None
    ]
    dearest = max((price for _, _, price in edges), default=0)
    found = heaviest_matching(count, [(a, b, dearest + 1 - price) for a, b, price in edges])
    return sorted(pair(*two) for two in found)  # it gives them in any order


def _tidy(tables: Draw) -> Draw:
    """Make each bye a table of one, and put those last."""
    real = ([one for one in table if one != BYE] for table in tables)
    return sorted(filter(None, real), key=len, reverse=True)
