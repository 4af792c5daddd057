"""Train the networks, and say whether each came out the same as the one that is shipped."""

import argparse
import os
import platform
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from games.bots.network import Network, shipped
from games.bots.trained import SHIPPED
from games.bots.training.courses import COURSES, Course

# Play is chaotic, so the last bit of a sum matters. These make x86-64 processors all add alike.
SAME_SUMS = {
    "OPENBLAS_CORETYPE": "Haswell",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
}


def train(course: Course, seed: int, folder: Path) -> str:
    """Train one course's network, save it in `folder`, and return a line of report."""
    began, path = time.monotonic(), folder / f"{course.name}.npz"
    known = (SHIPPED / path.name).exists() and shipped(course.name)
    course.train(seed).save(path)
    same = known and all(map(np.array_equal, known.layers, Network.load(path).layers))
    verdict = "the same as" if same else "not the same as"
    return f"{path.name}: {time.monotonic() - began:.0f} s, {verdict} the shipped weights"


def main() -> None:
    """Train the courses that the command line names, two at a time."""
    parser = argparse.ArgumentParser(prog="python -m games.bots.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the weights")
    parser.add_argument("--only", nargs="+", choices=[course.name for course in COURSES])
    parser.add_argument("--seed", type=int, default=0, help="0 made the shipped weights")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ |= SAME_SUMS if platform.machine() in ("x86_64", "AMD64") else {}
    chosen = [course for course in COURSES if not given.only or course.name in given.only]
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        jobs = [pool.submit(train, course, given.seed, given.folder) for course in chosen]
        for job in jobs:
            print(job.result(), flush=True)
