import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest

from games import engine
from games.bots import BOTS, LADDER, fallback, learned
from games.bots.arena import ArenaMatch, Contender
from games.bots.learned import likings
from games.bots.network import Network
from games.bots.playouts import quick_look
from games.bots.trained import SHIPPED
from games.bots.training.courses import COURSES
from tests.games.bots.faulty import cheats, hangs, raises
from tests.games.bots.rounds import EVERY_KIND, choices, named, seen
from tests.games.engine.positions import dealt, play, redealt, stacked
from tests.rig.site import ROOT, goboom

QUICK = {"game": "classic", "scoring": "wins", "target": 1}


def share_won(options, names, matches):
    rules, bots = engine.read_rules(options, len(names)), [Contender(n, BOTS[n]) for n in names]
    for number in range(matches):
        ArenaMatch(rules, bots, 1, number).play()
    return bots[0].wins / matches


@pytest.mark.parametrize("rules", EVERY_KIND, ids=named)
def test_every_bot_moves_legally_and_redealing_the_hidden_cards_never_changes_its_move(rules):
    chance = random.Random(0)
    for state in choices(rules, seeds=2)[::4]:
        totals = [chance.randrange(rules.target or 300) for _ in state.hands]
        other = redealt(state, state.turn, chance)
        for bot in map(BOTS.get, {*BOTS} - {*LADDER} | {"comet"}):  # one stands for the ladder
            move = bot(seen(state, totals), random.Random(1))
            assert move in engine.legal_moves(state)
            assert move == bot(seen(other, totals), random.Random(1))


@pytest.mark.parametrize("rules", [one for one in EVERY_KIND if one.game != "classic"], ids=named)
def test_a_wavering_bot_never_draws_or_passes_while_a_card_fits(rules):
    for number, state in enumerate(choices(rules, seeds=1)[::3]):
        care = (-3, 0, 0.3)[number % 3]
        assert learned.wavering(seen(state), random.Random(0), care=care) not in ("draw", "pass")


@pytest.mark.parametrize(
    ("options", "names", "at_least"),
    [
        (QUICK, ["random", "gentle"], 0.6),
        (QUICK, ["tock", "bubbles"], 0.65),
        (QUICK, ["regina", "tock"], 0.65),
        (QUICK, ["strong", "tips"], 0.63),
        (QUICK, ["expert", "tips"], 0.68),
        (QUICK, ["expert", "tips", "tips", "tips"], 0.37),
        ({"game": "duel"}, ["expert", "random"], 0.64),
        (QUICK | {"game": "eights"}, ["expert", "tips"], 0.55),
    ],
)
def test_the_shipped_weights_are_far_from_playing_by_chance(options, names, at_least, monkeypatch):
    monkeypatch.setattr(learned, "NEAR_THE_END", 0)  # no playouts, which would take a minute
    assert share_won(options, names, 120) >= at_least


def test_a_bot_that_counts_points_sheds_more_of_them():
    shed = {"wins": 0, "penalty": 0}
    for state in choices(engine.read_rules({"game": "eights"}, 3), seeds=12):
        for scoring in shed:
            rules = engine.read_rules({"game": "eights", "scoring": scoring}, 3)
            view = seen(state._replace(rules=rules))
            move = view.legal[likings(view, "expert").argmax()]
            shed[scoring] += move != "draw" and engine.scoring.card_points(rules, move[:2])
    assert shed["penalty"] > 1.05 * shed["wins"]


@pytest.mark.parametrize("level", ["expert", "master"])
def test_a_good_bot_leads_what_its_rival_had_to_draw_on(level):
    for lacked, other in ("HS", "SH"):
        start = stacked(f"A{lacked} 2C 9{lacked} 3C 9{other} 4D 3{lacked}", hand_size=3)
        state = play(start, f"A{lacked} draw 3{lacked}")
        assert BOTS[level](seen(state), random.Random(0)) == f"9{lacked}"


@pytest.mark.parametrize("level", ["expert", "master"])
def test_playouts_rate_a_sure_win_above_a_gamble(level):
    # Ann can lead her ace and then go out. If she leads the three, Ben may go out first.
    state = play(stacked("AH 2H AS 9C 3D 9D", hand_size=3), "AH 2H")
    sure, gamble = quick_look(seen(state), ["AS", "3D"], 200, np.random.default_rng(0), level)
    assert sure > 0.4 > 0.25 > gamble  # a win is worth a half


@pytest.mark.process
def test_the_arena_repeats_exactly_from_its_seed_in_another_process(tmp_path):
    flags = ["--rules", json.dumps(QUICK), "--matches", 6, "--seed", 4, "--records", tmp_path / "r"]
    names = ["master", "expert", "strong", "gentle"]
    assert goboom(tmp_path, "arena", *flags, *names).returncode == 0
    rules, bots = engine.read_rules(QUICK, 4), [Contender(name, BOTS[name]) for name in names]
    again = [json.dumps(ArenaMatch(rules, bots, 4, number).play()) for number in range(6)]
    assert (tmp_path / "r").read_text().splitlines() == again


@pytest.mark.process
def test_the_training_program_makes_the_same_weights_each_time_and_they_are_small(tmp_path):
    command = [sys.executable, "-m", "games.bots.training", tmp_path, "--only", "duel-strong"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    made, kept = (Network.load(folder / "duel-strong.npz") for folder in (tmp_path, SHIPPED))
    same = all(map(np.array_equal, made.layers, kept.layers))
    assert ("not the same" not in said) == same
    # Another kind of processor rounds differently, and training magnifies that.
    assert all(
        np.corrcoef(a.ravel(), b.ravel())[0, 1] > 0.7
        for a, b in zip(made.layers, kept.layers, strict=True)
    )
    assert {path.stem for path in SHIPPED.iterdir()} == {course.name for course in COURSES}
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 1_000_000


def test_the_slopes_are_the_networks_own():
    chance = np.random.default_rng(0)
    network, features = Network.untaught([5, 4, 3], chance), chance.normal(size=(6, 5))
    for layer in network.layers:
        layer[-1] = 0.1  # away from the kink at nought
    wanted = chance.normal(size=(6, 2))
    for layer, slope in zip(
        network.layers, network.slopes(network.activity(features), wanted), strict=True
    ):
        for place in np.ndindex(layer.shape):
            before = (network(features) * wanted).sum()
            layer[place] += 1e-4
            after = (network(features) * wanted).sum()
            layer[place] -= 1e-4
            assert (after - before) / 1e-4 == pytest.approx(slope[place], abs=0.01)


@pytest.mark.process
@pytest.mark.parametrize("faulty", [raises, cheats, hangs])
def test_a_bot_that_fails_or_overruns_is_replaced_by_a_legal_move_for_that_turn(
    faulty, monkeypatch
):
    view = seen(dealt("2H 9H 3C", "4D"))
    with monkeypatch.context() as short:
        short.setattr(fallback, "SECONDS", 2)
        assert fallback.move_or_fallback(faulty, view) == "9H"
    assert fallback.bot_process.call(abs, -7, seconds=30) == 7


@pytest.mark.process
def test_bots_think_in_another_process_which_is_replaced_if_it_dies():
    first = fallback.bot_process.call(os.getpid, seconds=30)
    assert os.getpid() != first == fallback.bot_process.call(os.getpid, seconds=30)
    fallback.bot_process.process.kill()
    fallback.bot_process.process.wait()
    assert fallback.bot_process.call(os.getpid, seconds=30) not in (first, os.getpid())
