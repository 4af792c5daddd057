"""Programs that measure speed. Run one with `python -m benchmarks.NAME`."""
