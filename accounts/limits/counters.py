"""Counts that run out: in Redis for all processes, or in this one while there is no Redis."""

import time
from functools import cache
from math import ceil
from threading import Lock

from redis.commands.core import Script

from accounts.limits import redis_link

# What is refused is not counted, so one greedy player cannot use up a club's allowance.
_ADD = """
for n, key in ipairs(KEYS) do
    if tonumber(redis.call('GET', key) or 0) >= tonumber(ARGV[n + 2]) then
        return math.max(redis.call('TTL', key), 1)
    end
end
if ARGV[1] ~= '0' then
    for _, key in ipairs(KEYS) do
        if redis.call('INCR', key) == 1 then redis.call('EXPIRE', key, ARGV[2]) end
    end
end
return 0
"""


class LocalCounters:
    """Counts in this process's memory, by the same rule as the script for Redis."""

    def __init__(self) -> None:
        self.counts: dict[str, tuple[int, float]] = {}  # each with the time at which it runs out
        self.lock, self.next_tidy = Lock(), 0.0

    def add(self, allowances: dict[str, int], amount: int, seconds: int) -> int:
        """Do what the module's `add` does, in this process alone."""
        with self.lock:
            if (now := time.monotonic()) > self.next_tidy:
                self.counts = {key: kept for key, kept in self.counts.items() if kept[1] > now}
                self.next_tidy = now + 60
            added = {}
            for key, most in allowances.items():
                count, end = self.counts.get(key, (0, now))
                count, end = (count, end) if end > now else (0, now + seconds)
                if count >= most:
                    return ceil(end - now)
                added[key] = count + 1, end
            if amount:
                self.counts |= added
            return 0


local = LocalCounters()


def add(allowances: dict[str, int], amount: int, seconds: int) -> int:
    """Add 0 or 1 to each count. If any is at its most, give the seconds to wait instead."""
    keys = [f"goboom.limit.{key}" for key in allowances]
    wait: int | None = redis_link.attempt(
        "count a request", lambda: _script()(keys, [amount, seconds, *allowances.values()])
    )
    return local.add(allowances, amount, seconds) if wait is None else wait


@cache
def _script() -> Script:
    return redis_link.client().register_script(_ADD)
