"""Events played out without a database."""

from fractions import Fraction
from random import Random

from tournaments.formats.programme import NewBracket, NewRound, NewTables, Programme, Setup
from tournaments.formats.tables import Sitting


def programme(entrants, format, table_size=2, **setup):
    setup = Setup(format, table_size, **setup)
    seeds = () if setup.has_rounds else list(range(entrants))
    return Programme(setup, {n: n for n in range(entrants)}, set(range(entrants)), seeds=seeds)


def at_random(chance):
    return lambda entrants: chance.sample(entrants, len(entrants))


def result(entrants, order, bye=1):
    places = tuple(order.index(e) + 1 if e in order else None for e in entrants)
    return Sitting(tuple(entrants), places, bye=Fraction(bye))


def play_out(event, finish=sorted, between=lambda event: None, seed=0):
    """`finish` orders a table. Returns the places, and every wave of tables as it was seated."""
    chance, waves, bye = Random(seed), [], event.setup.main_format.bye_score
    for _ in range(200):
        step = event.next_step(chance)
        if isinstance(step, NewRound):
            event.planned = step.planned
            came = [[one for one in table if one in event.present] for table in step.draw]
            event.rounds.append(
                [
                    result(table, finish(own), bye)
                    for table, own in zip(step.draw, came, strict=True)
                ]
            )
            waves.append(step.draw)
            drawn = event.lots if event.setup.all_meet else event.present
            assert sorted(one for table in step.draw for one in table) == sorted(drawn)
        elif isinstance(step, NewBracket):
            event.seeds = step.seeds
        elif isinstance(step, NewTables):
            for state, table in step.tables:
                came = [one for one in table if one in event.present]
                event.bracket_tables[state.slot.key] = result(table, finish(came))
            waves.append([table for _, table in step.tables])
        else:
            return step.places, waves
        between(event)
    raise AssertionError("it never ends")
