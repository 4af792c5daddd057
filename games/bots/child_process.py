"""Calling a function in a child process.

A thread that thought hard would slow everybody's moves.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock, Timer
from typing import Any, TypeVar

T = TypeVar("T")


class NoAnswer(Exception):
    """A child process that failed, or ran out of time."""


class ChildProcess:
    """A Python process that runs one call at a time.

    It starts when it is first called, and again after any failure.
    """

    def __init__(self, niceness: int) -> None:
        self.niceness, self.lock = niceness, Lock()
        self.process: subprocess.Popen[bytes] | None = None

    def call(
        self,
        function: Callable[..., T],
        *args: object,
        seconds: float,
        progress: Callable[[float], None] | None = None,
    ) -> T:
        """Return `function(*args)` from the child, or raise NoAnswer if it fails or overruns.

        With `progress`, the function gets a last argument with which to report it.
        """
        with self.lock:
            try:
                if self.process is None or self.process.poll() is not None:
                    self.stop()
                    self.process = self._start()
                answer: T = _converse(self.process, (function, args), seconds, progress)
            except BaseException as error:
                self.stop()  # or its answer would be taken for that to the next call
                if isinstance(error, EOFError | OSError | pickle.UnpicklingError):
                    raise NoAnswer from error
                raise
        return answer

    def stop(self) -> None:
        """Kill the child, if there is one."""
        if process := self.process:
            self.process = None
            with suppress(OSError), process:
                process.kill()

    def _start(self) -> "subprocess.Popen[bytes]":
        # Not multiprocessing, which Celery's forked workers may not use.
        return subprocess.Popen(
            [sys.executable, "-m", __name__, str(self.niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # out of reach of Ctrl-C. It ends when its pipes close
        )


def _converse(
    process: "subprocess.Popen[bytes]",
    question: tuple[object, object],
    seconds: float,
    progress: Callable[[float], None] | None,
) -> Any:
    assert process.stdin
    assert process.stdout
    watchdog = Timer(seconds, process.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        process.stdin.write(pickle.dumps((*question, progress is not None)))
        process.stdin.flush()
        while True:
            is_answer, value = pickle.load(process.stdout)
            if is_answer or progress is None:
                return value
            progress(value)
    finally:
        watchdog.cancel()


def _tell(value: object, *, is_answer: bool = False) -> None:
    try:
        sys.stdout.buffer.write(pickle.dumps((is_answer, value)))
        sys.stdout.buffer.flush()
    except OSError:  # whoever asked has gone
        os._exit(0)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    with suppress(EOFError):
        while True:
            function, args, reports = pickle.load(sys.stdin.buffer)
            _tell(function(*args, *[_tell] * reports), is_answer=True)
