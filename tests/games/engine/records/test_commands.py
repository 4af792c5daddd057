"""`goboom verify` and `goboom arena`."""

import json
import re
import shlex
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from filelock import FileLock

from games.bots.arena import interval
from games.engine.records import verify_record
from tests.games.engine.records.examples import FOLDER
from tests.rig.site import ROOT, goboom
from tests.rig.visitors import only_line

QUICK = '{"game": "classic", "scoring": "wins", "target": 1}'


def arena(*arguments, rules=QUICK, matches=4):
    out = StringIO()
    arguments = ["--rules", rules, "--matches", matches, *arguments]
    call_command("arena", *map(str, arguments), stdout=out, stderr=StringIO())
    return out.getvalue()


def program(tmp_path, source):
    path = tmp_path / "my bot.py"
    path.write_text(source)
    return "exec:" + shlex.join([sys.executable, str(path)])


@pytest.mark.process
def test_verify_passes_the_legal_examples_and_needs_no_data_folder(tmp_path):
    result = goboom(tmp_path / "data", "verify", FOLDER / "legal.jsonl")
    assert (result.returncode, result.stdout) == (0, "Records verified: 10 of 10.\n")
    assert not (tmp_path / "data").exists()


@pytest.mark.process
def test_verify_names_every_illegal_record(tmp_path):
    result = goboom(tmp_path, "verify", FOLDER / "illegal.jsonl")
    assert result.returncode == 1
    assert re.findall(r"record (\d) \(line \1\), round", result.stderr) == list("1234567")


@pytest.mark.process
@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (None, "Cannot read"),
        ("", "holds no records"),
        ("PK\x03\x04", "line 1: A record is a JSON object"),
        (
            '{"format": "goboom/1", "players": ["", ""], '
            '"rules": {"game": "duel", "\\n\\u001b": 1}}',
            "“??” is not an option",
        ),
    ],
)
def test_verify_answers_a_bad_file_in_one_line(tmp_path, content, reason):
    file = tmp_path / "records.json"
    if content is not None:
        file.write_text(content)
    assert reason in only_line(goboom(tmp_path, "verify", file))


@pytest.mark.parametrize("game", ["classic", "duel", "eights"])
def test_the_same_seed_gives_the_same_matches_and_they_verify(tmp_path, game):
    def played(seed):
        file = tmp_path / "records.jsonl"
        options = ["--seed", seed, "--records", file, "--json", "tips", "random"]
        result = json.loads(arena(*options, rules=json.dumps({"game": game}), matches=6))
        return result["wins"], [json.loads(line) for line in file.read_text().splitlines()]

    wins, records = played(1)
    assert played(1) == (wins, records) != played(2)
    for record in records:
        verify_record(record)
    winners = [record["players"][record["places"].index(1)] for record in records]
    assert wins == [winners.count("tips"), winners.count("random")]


def test_the_bots_rotate_through_the_seats_over_the_same_deals(tmp_path):
    arena("--records", tmp_path / "out", "tips", "random", "random", matches=6)
    records = [json.loads(line) for line in (tmp_path / "out").read_text().splitlines()]
    assert [record["players"].index("tips") for record in records] == [0, 1, 2, 0, 1, 2]
    packs = [record["rounds"][0]["pack"] for record in records]
    assert [packs.index(pack) for pack in packs] == [0, 0, 0, 3, 3, 3]


@pytest.mark.process
def test_the_arena_prints_only_its_result_on_standard_output(tmp_path):
    result = goboom(tmp_path / "data", "arena", "--matches", 3, "--json", "tips", "random")
    report = json.loads(result.stdout)
    assert (report["matches"], sum(report["wins"]), min(report["mean_ms"]) > 0) == (3, 3, True)
    assert "3 of 3" in result.stderr


def test_win_rates_come_with_95_percent_intervals():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert arena("tips", "tips", matches=100).count("50.0%    40.4% to 59.6%") == 2


@pytest.mark.process
def test_the_bot_in_the_manual_plays(tmp_path):
    source = re.search(r"```py\n(.*?)```", (ROOT / "docs/formats.md").read_text(), re.DOTALL)[1]
    assert sum(json.loads(arena("--json", program(tmp_path, source), "tips"))["wins"]) == 4


@pytest.mark.process
def test_a_program_starts_once_and_gets_a_view_before_each_move_forced_ones_too(tmp_path):
    source = f"""
import json, sys
log = open({str(tmp_path / "views")!r}, "x")
for line in sys.stdin:
    print(line, end="", file=log, flush=True)
    print(json.loads(line)["legal"][-1], flush=True)
"""
    bot = program(tmp_path, source)
    arena("--records", tmp_path / "out", bot, "tips", rules='{"game": "duel"}')
    views = [json.loads(line) for line in (tmp_path / "views").read_text().splitlines()]
    assert set(views[0]) == {
        *["rules", "seat", "dealer", "turn", "totals", "hand", "counts", "stock", "history"],
        *["legal", "winners", "hands", "top", "named_suit", "under", "turned", "tied"],
    }
    assert ["draw"] in [view["legal"] for view in views]
    for view in views:
        assert all(len(e) == 2 + (e[:2] == [view["seat"], "draw"]) for e in view["history"])


@pytest.mark.process
@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("input(); 1 / 0", "stopped with status 1. ZeroDivisionError: division by zero"),
        ("", "stopped with status 0"),
        ("import time; time.sleep(600)", "gave no answer in 2 s"),
        ("input(); print('snap!')", "answered “snap!”, but the legal moves were"),
        ("while True: print('x' * 1000, end='')", "answered “xxx"),
    ],
)
def test_a_program_that_crashes_hangs_or_talks_nonsense_gets_one_line(tmp_path, source, reason):
    line = only_line(goboom(tmp_path, "arena", "--timeout", 2, program(tmp_path, source), "tips"))
    assert "failed in match 1, round 1, move" in line
    assert reason in line


@pytest.mark.parametrize(
    ("arguments", "rules", "reason"),
    [
        (["tips"], QUICK, "Name one bot for each seat"),
        (["tips", "wizard"], QUICK, "There is no bot 'wizard'"),
        (["tips", "exec:"], QUICK, "no command follows"),
        (["tips", "exec:'open"], QUICK, "No closing quotation"),
        pytest.param(
            ["tips", "exec:./no-such-bot"],
            QUICK,
            "could not be started: No such file",
            marks=pytest.mark.process,
        ),
        (["tips", "tips"], "classic", "must be a JSON object"),
        (["tips", "tips"], '{"game": "duel", "packs": 2}', "“packs” is not an option of duel"),
        (["tips", "tips", "--records", "."], QUICK, "Cannot write"),
        (["tips", "tips", "--matches", "0"], QUICK, "not a whole number from 1"),
    ],
)
def test_bad_arguments_to_the_arena_are_named(arguments, rules, reason):
    with pytest.raises(CommandError, match=reason):
        arena(*arguments, rules=rules)


@pytest.mark.process
def test_a_hung_programs_children_are_ended_with_it(tmp_path):
    path = tmp_path / "held by the child"
    child = f"import filelock, time\nwith filelock.FileLock({str(path)!r}): time.sleep(60)"
    wrapper = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    with pytest.raises(CommandError, match="no answer"):
        arena("--timeout", 3, program(tmp_path, wrapper), "tips")
    assert path.exists()
    with FileLock(path, timeout=10) as lock:
        assert lock.is_locked
