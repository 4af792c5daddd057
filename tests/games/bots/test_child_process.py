"""Work in a child process: what comes back, and the limits on it."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from games.bots.child_process import Busy, LimitedWork, NoAnswer, OutOfMemory, OutOfTime

pytestmark = pytest.mark.process

work = LimitedWork(seconds=60, megabytes=100)


def test_each_call_gets_a_process_of_its_own():
    assert len({os.getpid(), work.run(os.getpid), work.run(os.getpid)}) == 3


def test_a_child_is_nicer_than_its_parent_in_the_same_session_and_another_group():
    assert work.run(os.nice, 0) == min(19, os.nice(0) + 10)
    assert work.run(os.getsid, 0) == os.getsid(0)
    assert work.run(os.getpgid, 0) != os.getpgid(0)


def test_a_child_outlives_ctrl_c():
    assert work.run(signal.raise_signal, signal.SIGINT) is None


def test_the_functions_own_exception_comes_back_with_its_traceback(tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        work.run(Path.read_text, tmp_path / "missing")
    assert "in read_text" in raised.value.__notes__[0]


def test_a_child_that_dies_gives_no_answer():
    with pytest.raises(NoAnswer) as raised:
        work.run(os._exit, 1)
    assert raised.type is NoAnswer


def test_a_child_that_overruns_is_stopped():
    with pytest.raises(OutOfTime):
        LimitedWork(seconds=0.3, megabytes=100).run(time.sleep, 60)


def test_a_child_gets_no_more_memory_than_it_may_have():
    assert len(work.run(bytearray, 10 << 20)) == 10 << 20
    if sys.platform == "linux":
        with pytest.raises(OutOfMemory):
            work.run(bytearray, 150 << 20)


def test_the_child_works_in_our_folder_but_imports_nothing_from_it(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert work.run(Path.cwd) == Path.cwd()


def test_the_child_is_prepared_before_the_call(tmp_path):
    prepared = LimitedWork(seconds=60, megabytes=100, prepare=partial(os.chdir, tmp_path))
    assert prepared.run(Path.cwd) == tmp_path.resolve()


def test_a_call_is_refused_while_too_many_run_and_taken_afterwards():
    single = LimitedWork(seconds=60, megabytes=100, at_once=1, patience=0.05)
    with ThreadPoolExecutor() as threads:
        calls = [threads.submit(single.run, time.sleep, 1) for _ in range(2)]
    assert {type(call.exception()) for call in calls} == {Busy, type(None)}
    assert single.run(abs, -7) == 7
