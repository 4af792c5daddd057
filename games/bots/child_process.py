"""Calling a function in a child process, under a limit of time and memory.

A thread that worked hard would slow everybody's moves, and could not be stopped.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import BoundedSemaphore, Lock, Timer
from typing import Any, TypeVar

T = TypeVar("T")


class NoAnswer(Exception):
    """A call that brought back neither a result nor the function's own exception."""


class OutOfTime(NoAnswer):
    """The child overran, and was killed."""


class OutOfMemory(NoAnswer):
    """The child asked for more memory than it may have."""


class Busy(NoAnswer):
    """The call was not started, as too many others were running."""


class LimitedWork:
    """One kind of work whose size a user chooses. Each call gets a fresh child process.

    At most `at_once` run together. A further call waits up to `patience` seconds for its turn.
    `prepare` runs in the child first: give `django.setup` if the function's module needs models.
    """

    def __init__(
        self,
        *,
        seconds: float,
        megabytes: int,
        at_once: int = 1,
        patience: float = 5,
        niceness: int = 10,
        prepare: Callable[[], object] | None = None,
    ) -> None:
        self.seconds, self.megabytes, self.prepare = seconds, megabytes, prepare
        self.slots, self.patience, self.niceness = BoundedSemaphore(at_once), patience, niceness

    def run(
        self,
        function: Callable[..., T],
        *args: object,
        progress: Callable[[Any], object] | None = None,
    ) -> T:
        """Return `function(*args)` from a child, as `ChildProcess.call` does, or raise Busy."""
        if not self.slots.acquire(timeout=self.patience):
            raise Busy
        child = ChildProcess(self.niceness, self.megabytes)
        try:
            if self.prepare:
                child.call(self.prepare, seconds=self.seconds)
            return child.call(function, *args, seconds=self.seconds, progress=progress)
        finally:
            child.stop()
            self.slots.release()


class ChildProcess:
    """A Python process that runs one call at a time.

    It starts when it is first called, and again after any failure. Only Linux holds it to
    `megabytes`.
    """

    def __init__(self, niceness: int, megabytes: int = 0) -> None:
        self.niceness, self.megabytes, self.lock = niceness, megabytes, Lock()
        self.process: subprocess.Popen[bytes] | None = None

    def call(
        self,
        function: Callable[..., T],
        *args: object,
        seconds: float,
        progress: Callable[[Any], object] | None = None,
    ) -> T:
        """Return `function(*args)` from the child, or raise its exception, or NoAnswer.

        The function, its arguments and its result must be picklable. With `progress`, the
        function gets a last argument with which to report it.
        """
        with self.lock:
            try:
                if self.process is None or self.process.poll() is not None:
                    self.stop()
                    self.process = self._start()
                answer: T = _converse(self.process, (function, args), seconds, progress)
            except BaseException:
                self.stop()  # or its answer would be taken for that to the next call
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
        # It stays in our working folder, since a setting may be a relative path, but -P keeps
        # it from importing what lies there.
        paths = filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
        try:
            return subprocess.Popen(
                [sys.executable, "-Pm", __name__, str(self.niceness), str(self.megabytes)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ
                | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": os.pathsep.join(paths)},
                # Out of reach of Ctrl-C even as it starts, but on Windows, which ignores this. Not
                # in a session of its own, to which Linux would give a full share of the cores.
                process_group=0,
            )
        except OSError as error:
            raise NoAnswer from error


def _converse(
    process: "subprocess.Popen[bytes]",
    question: tuple[object, object],
    seconds: float,
    progress: Callable[[Any], object] | None,
) -> Any:
    assert process.stdin
    assert process.stdout
    deadline = time.monotonic() + seconds
    watchdog = Timer(seconds, process.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        process.stdin.write(pickle.dumps((*question, progress is not None)))
        process.stdin.flush()
        kind, value = pickle.load(process.stdout)
        while kind == "progress" and progress:
            progress(value)
            kind, value = pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError) as error:
        raise OutOfTime if time.monotonic() >= deadline else NoAnswer from error
    finally:
        watchdog.cancel()
    if kind == "error":
        raise OutOfMemory if isinstance(value, MemoryError) else value
    return value


def _tell(value: object, kind: str = "progress") -> None:
    try:
        sys.stdout.buffer.write(pickle.dumps((kind, value)))
        sys.stdout.buffer.flush()
    except OSError:  # whoever asked has gone
        os._exit(0)


def _serve(niceness: int, megabytes: int) -> None:
    """Answer calls from standard input until it closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, Ctrl-C reaches every child
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux" and megabytes:
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
    with suppress(EOFError):
        while True:
            function, args, reports = pickle.load(sys.stdin.buffer)
            _tell(*_outcome(function, *args, *[_tell] * reports))


def _outcome(function: Callable[..., object], *args: object) -> tuple[object, str]:
    try:
        return function(*args), "result"
    except MemoryError:
        pass  # told below, once the traceback has let go of what filled the memory
    except Exception as error:
        error.add_note(f"In the child process:\n{traceback.format_exc()}")
        return error, "error"
    return MemoryError(), "error"


if __name__ == "__main__":
    _serve(*map(int, sys.argv[1:]))
