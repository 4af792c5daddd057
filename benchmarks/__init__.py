"""Programs that measure speed. Run one with `python -m benchmarks.NAME`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the site and `goboom arena` run
