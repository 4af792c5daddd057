"""How many streams each player and each address holds, over all web processes."""

import time
from collections import Counter

from django.http import HttpRequest

from accounts import limits

Holders = tuple[str, ...]

FORGOTTEN = 10  # seconds, after which a silent process has lost its streams


class StreamCounts:
    """This process's count of streams for each holder, and what the others last reported.

    Each process tells the others its own counts, so one that dies leaves nothing to clear.
    """

    def __init__(self) -> None:
        self.own = Counter[str]()
        self.others: dict[str, tuple[float, dict[str, int]]] = {}

    def admit(self, request: HttpRequest, player_id: int | None) -> Holders:
        """Return the holders that a new stream counts against, or raise TooMany."""
        allowances = dict(limits.OPEN_STREAMS.allowances(request, player_id))
        counts = [self.own, *self._recent().values()]
        for holder, most in allowances.items():
            if sum(one.get(holder, 0) for one in counts) >= most:
                raise limits.TooMany(limits.OPEN_STREAMS.message)
        return tuple(allowances)

    def add(self, holders: Holders, change: int) -> None:
        """Add `change` to this process's count for each holder."""
        for holder in holders:
            self.own[holder] += change
            if not self.own[holder]:
                del self.own[holder]

    def report(self) -> dict[str, int]:
        """Return the counts to tell the other processes.

        Nearly everybody holds just one, which is not worth telling.
        """
        return {holder: count for holder, count in self.own.items() if count > 1}

    def hear(self, process: str, counts: dict[str, int]) -> None:
        """Keep another process's counts, and forget those of any that has gone silent."""
        kept = {name: self.others[name] for name in self._recent()}
        self.others = kept | {process: (time.monotonic(), counts)}

    def _recent(self) -> dict[str, dict[str, int]]:
        since = time.monotonic() - FORGOTTEN
        return {name: counts for name, (at, counts) in self.others.items() if at > since}
