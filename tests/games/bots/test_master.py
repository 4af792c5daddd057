import random
from dataclasses import replace

import numpy as np
import pytest

from games import engine
from games.bots import BOTS, learned, players, playouts
from games.bots.features import describe
from games.bots.features.reading import read_outlook
from games.bots.features.tricks import outlook
from games.bots.network import Network, network_for, shipped
from games.bots.practice.cards import NUMBER, counted
from games.bots.practice.tells import WatchedTables
from games.bots.training.courses import COURSES, MasterCourse
from games.bots.training.optimisers import Adam, Soap
from games.engine.cards import PACK
from tests.games.bots.rounds import EVERY_KIND, choices, named, seen
from tests.games.engine.positions import play, stacked

ONLY = np.arange(1)
CLASSIC = [rules for rules in EVERY_KIND if rules.game == "classic"]
FOR_TWO = engine.read_rules({"game": "classic", "scoring": "wins"}, 2)


def read(state):
    return read_outlook(WatchedTables.seen(seen(state)), ONLY)


@pytest.mark.parametrize("rules", CLASSIC, ids=named)
def test_hands_as_read_are_the_right_size_and_no_real_card_is_ruled_out(rules):
    for state in choices(rules, seeds=2)[::3]:
        see = read(state)
        real = np.array([counted(state.hands[seat]) for seat in see.seats[0, 1:-1]])
        assert (see.held[0][real > 0] > 0).all()
        assert np.allclose(see.held[0].sum(axis=0) + see.in_stock[0], see.unseen[0], atol=0.01)
        assert np.allclose(see.held[0].sum(axis=1), real.sum(axis=1), rtol=0.2, atol=0.5)


def test_a_suit_that_was_drawn_on_is_certainly_missing():
    held = read(play(stacked("AH 2C 5H 3C 5S 4D 9S 3H", hand_size=3), "AH draw draw 3H")).held
    assert held[0, 0, NUMBER["KH"]] == 0 < held[0, 0, NUMBER["KS"]]


def test_whoever_lets_a_low_card_take_the_trick_is_thought_to_lack_the_higher_ones():
    held = read(play(stacked("9H 5H 2C 2D 3C 3D 4C 4D", hand_size=4), "9H 5H")).held[0, 0]
    assert 0 < held[NUMBER["QH"]] < held[NUMBER["QS"]] / 2


def test_what_a_choice_told_fades_as_its_player_draws():
    start = stacked("9H 5H AS 2D 3C 3D 7C 8C 4S", hand_size=3)
    before, after = (
        WatchedTables.seen(seen(play(start, moves))).tells[0, 1, NUMBER["QH"]].sum()
        for moves in ("9H 5H", "9H 5H AS draw draw draw 4S")
    )
    assert after == before / 2 > 0  # two old cards and two new


@pytest.mark.parametrize("rival", [players.expert, players.by_the_book])
def test_the_reader_guesses_hands_better_than_the_experts_hunches(rival):
    chance, errors = np.random.default_rng(0), np.zeros(2)
    tables = WatchedTables.dealt(FOR_TWO, 150, chance)

    def choose(options):
        real = tables.hands[options.tables, 1 - tables.turn[options.tables]]
        for number, look in enumerate((read_outlook, outlook)):
            errors[number] += ((look(tables, options.tables).held[:, 0] - real) ** 2).sum()
        return options.best(rival(tables, options, chance))

    tables.play_out(choose, chance)
    assert errors[0] < 0.985 * errors[1]


@pytest.mark.parametrize(
    ("size", "rival", "deals", "at_least"),
    [(2, players.expert, 2000, 0.52), (4, players.by_the_book, 250, 0.43)],
)
def test_the_masters_networks_win(size, rival, deals, at_least):
    def master(tables, options, chance):
        return network_for(rules, "master")(describe(tables, options, "master"))[:, 0]

    rules, chance = replace(FOR_TWO, players=size), np.random.default_rng(0)
    tables = WatchedTables.dealt(rules, deals, chance).at(np.arange(size * deals) // size)
    seated = np.tile(1 - np.eye(size, dtype=int), (deals, 1))
    tables.play_out(players.choosing(tables, (master, rival), seated, chance), chance)
    assert tables.winners[seated == 0].mean() > at_least


def test_the_masters_playouts_follow_its_reading_and_take_nobody_for_careless(monkeypatch):
    state = play(stacked("9H 5H 2C 2D 3C 3D 4C 4D", hand_size=4), "9H 5H")
    begun = []

    def choosing(tables, ways, seated, chance):
        begun.append((tables.hands[:, 1].mean(axis=0), set(seated[:, 1])))
        tables.left_off[:] = True

    monkeypatch.setattr(playouts, "choosing", choosing)
    playouts.quick_look(seen(state), ["2C"], 4000, np.random.default_rng(0), "master")
    ((guessed, styles),) = begun
    assert np.allclose(guessed, read(state).held[0, 0], atol=0.025)
    assert styles == {playouts.LEARNED, playouts.BOOKISH}


@pytest.mark.parametrize(("size", "looks"), [(2, []), (3, ["master"])])
def test_the_master_tries_a_close_choice_out_only_at_a_table_of_three_or_more(
    size, looks, monkeypatch
):
    levels = []
    monkeypatch.setattr(learned, "quick_look", lambda *asked: levels.append(asked[-1]) or 0)
    monkeypatch.setattr(learned, "CLOSE", 99)
    rules = engine.read_rules({"game": "classic", "hand_size": 3}, size)
    BOTS["master"](seen(engine.deal(rules, 0, PACK)), random.Random(0))
    assert levels == looks


@pytest.mark.parametrize("game", ["duel", "eights"])
def test_in_the_other_games_the_master_plays_as_the_expert_does(game, monkeypatch):
    monkeypatch.setattr(learned, "DEALS", 4)
    for state in choices(engine.read_rules({"game": game}, 2), seeds=1)[-12:]:
        moves = {BOTS[name](seen(state), random.Random(0)) for name in ("master", "expert")}
        assert len(moves) == 1


@pytest.mark.parametrize(
    "course", [one for one in COURSES if isinstance(one, MasterCourse)], ids=lambda one: one.name
)
def test_a_course_repeats_from_its_seed_and_fits_the_shipped_network(course):
    short = replace(course, lessons=1, rounds=3)
    one, again, other = (short.train(seed).layers for seed in (0, 0, 1))
    assert all(map(np.array_equal, one, again))
    assert not np.array_equal(one[0], other[0])
    assert np.isfinite(one[0]).all()
    assert [layer.shape for layer in one] == [layer.shape for layer in shipped(course.name).layers]


def test_soap_learns_from_the_difference_between_near_twins_sooner_than_adam():
    def error_left(optimiser):
        chance = np.random.default_rng(0)
        network = Network.untaught([6], chance)
        steps = optimiser(network)
        for left in np.linspace(1, 0, 500):
            common, own = chance.normal(size=(50, 1)), chance.normal(size=(50, 6))
            activity = network.activity(np.float32(100 * common + own))
            error = own[:, :2] - own[:, 2:4] - activity[-1]
            steps.step(network.slopes(activity, error / 50), 0.02 * left)
        return (error**2).mean()

    assert error_left(Soap) < 0.1 < error_left(Adam)
