"""Time and peak memory to refuse each hostile list and record, by command and by upload."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from tests.rig.hostile_files import LISTS, RECORDS, Hostile
from tests.rig.site import GOBOOM, Site, environment
from tests.rig.uploads import Organiser

MOST_SECONDS, MOST_MB = 3, 300


def megabytes(pid: int) -> float:
    """Return the resident memory of a process and its children."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        for one in (process, *process.children(recursive=True)):
            total += one.memory_info().rss
    return total / 2**20


def measure(way: str, case: Hostile, ask: Callable[[], str], pid: int, before: float = 0) -> bool:
    """Print what an answer cost, and return whether it was the right refusal within the bounds."""
    began, peak = time.monotonic(), before
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(ask)
        while not wait([answer], timeout=0.01).done:
            peak = max(peak, megabytes(pid))
    seconds, peak = time.monotonic() - began, peak - before
    named = case.cause in answer.result()
    line = f"{way:7} {case.name:22} {seconds:5.1f} s {peak:5.0f} MB"
    print(line + ("" if named else f"  not refused for “{case.cause}”"), flush=True)
    return named and seconds <= MOST_SECONDS and peak <= MOST_MB


def by_command(folder: Path, command: str, case: Hostile) -> bool:
    (file := folder / "hostile").write_bytes(case.make())
    with subprocess.Popen(
        [*GOBOOM, command, str(file)],
        env=environment(folder),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        return measure(command, case, lambda: process.communicate()[1], process.pid)


def by_upload(site: Site, organiser: Organiser, case: Hostile) -> bool:
    """Measure an upload. Its memory is what the server and its children take on top."""
    upload, pid = partial(organiser.upload, case.make()), site.processes["serve"].pid
    return measure("upload", case, upload, pid, before=megabytes(pid))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        met = [by_command(folder, "roster", case) for case in LISTS]
        met += [by_command(folder, "verify", case) for case in RECORDS]
        with Site(folder) as site:
            organiser = Organiser(site.url)
            met += [by_upload(site, organiser, case) for case in LISTS]
    if not all(met):
        raise SystemExit(
            f"Not refused within {MOST_SECONDS} s and {MOST_MB} MB: {met.count(False)}"
        )


if __name__ == "__main__":
    main()
