"""Reviewing a round in a child process, so that no web process or worker has to load NumPy."""

from collections.abc import Callable
from typing import Any

from games.bots.child_process import ChildProcess
from games.coach.findings import Findings, State

MOST_SECONDS = 15 * 60  # for a round


def review_in_process(
    states: list[State], totals: list[int], by_people: set[int], progress: Callable[[float], None]
) -> Findings:
    """Run `review` in a child process, and return its findings.

    The process is started for this round alone, so that no bot's turn waits behind it.
    """
    process = ChildProcess(niceness=10)
    try:
        return process.call(
            _review, states, totals, by_people, seconds=MOST_SECONDS, progress=progress
        )
    finally:
        process.stop()


def _review(*args: Any) -> Findings:
    from games.coach.review import review  # only the child process comes here

    return review(*args)
