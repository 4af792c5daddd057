"""Somebody's own bot: a program that reads a view on each line and answers with a move.

For the command line only. The site must never run one.
"""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from random import Random
from threading import Thread
from typing import IO, Any

from games.engine import Move, View
from games.engine.language import gettext as _

LONGEST_ANSWER = 200


class BotFailure(Exception):
    """A bot that could not start, stopped, hung or made no legal move."""


class Program:
    """A bot that sends each view to a running program, and gives it `seconds` to answer."""

    def __init__(self, process: "subprocess.Popen[bytes]", errors: IO[bytes], seconds: int) -> None:
        self.process, self.errors, self.seconds = process, errors, seconds
        self.views: SimpleQueue[bytes] = SimpleQueue()
        self.answers: SimpleQueue[bytes] = SimpleQueue()
        # A thread, because on Windows nothing else can wait on a pipe for a limited time.
        Thread(target=self._converse, daemon=True).start()

    def __call__(self, view: View[Any], chance: Random) -> Move:
        self.views.put(json.dumps(view.to_json()).encode() + b"\n")
        try:
            answer = self.answers.get(timeout=self.seconds)
        except Empty:
            message = _("It gave no answer in %(seconds)d s. Does it flush after each line?")
            raise BotFailure(message % {"seconds": self.seconds}) from None
        if not answer:
            raise BotFailure(self._last_words())
        return answer.decode("utf-8-sig", errors="replace").strip()

    def _converse(self) -> None:
        assert self.process.stdin
        assert self.process.stdout
        with suppress(OSError), self.process.stdout as answers, self.process.stdin as views:
            while view := self.views.get():
                views.write(view)
                views.flush()
                self.answers.put(answers.readline(LONGEST_ANSWER))
        self.answers.put(b"")

    def _last_words(self) -> str:
        try:
            message = _("It stopped with status %(status)d.") % {"status": self.process.wait(1)}
        except subprocess.TimeoutExpired:
            message = _("It closed its input or output.")
        self.errors.seek(max(0, self.errors.seek(0, os.SEEK_END) - 300))
        lines = self.errors.read().decode(errors="replace").strip().splitlines()
        return f"{message} {lines[-1]}" if lines else message


@contextmanager
def running(command: str, seconds: int, *, show_errors: bool = False) -> Iterator[Program]:
    """Run a command as a bot for the length of the block, and then end it and its children."""
    with tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                _split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if show_errors else errors,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise BotFailure(_("It could not be started: %(why)s.") % {"why": reason}) from None
        program = Program(process, errors, seconds)
        try:
            yield program
        finally:
            program.views.put(b"")  # closes its input, which tells it to finish
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
            if sys.platform != "win32":  # a wrapper script's children too
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()


def _split(command: str) -> list[str]:
    # On Windows a backslash is part of a path, not an escape.
    words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    if not words:
        raise ValueError(_("no command follows exec:"))
    return words
