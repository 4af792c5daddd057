"""What is worked out once for a version of an event, however many ask for it.

It is only as fresh as the version, so whatever it reads must count one when it changes.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, wraps
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.utils import translation

from tournaments.display.names import Audience
from tournaments.display.overview import Overview
from tournaments.events.programme import programme_of
from tournaments.events.recount import effect_of_switching
from tournaments.formats.programme import Programme
from tournaments.formats.standings import Standing
from tournaments.models import Event

P = ParamSpec("P")
T = TypeVar("T")

MOST_REMEMBERED = 256  # results. An event in a room has about ten for each language

_finding = Lock()


@dataclass
class _Latest:
    version: int = 0
    result: Any = None
    lock: Lock = field(default_factory=Lock)


@lru_cache(MOST_REMEMBERED)
def _latest(*key: Hashable) -> _Latest:
    return _Latest()


def once_a_version(
    work: Callable[Concatenate[Event, P], T],
) -> Callable[Concatenate[Event, P], T]:
    """Remember a function's result for an event's version, its arguments and the language.

    Whoever asks while it is being worked out waits for it. Do not call it inside a transaction
    that has changed the event, which may yet be rolled back.
    """

    @wraps(work)
    def remembered(event: Event, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with _finding:
            latest = _latest(work, event.code, translation.get_language(), *args, *kwargs.items())
        with latest.lock:
            if latest.version != event.version:
                latest.result, latest.version = work(event, *args, **kwargs), event.version
            result: T = latest.result
        return result

    return remembered


@once_a_version
def overview_of(event: Event, audience: Audience) -> Overview:
    """Return the overview that everybody of an audience shares."""
    return _SharedOverview(event, audience)


class _SharedOverview(Overview):
    """An overview that shares its programme and standings with the other audiences."""

    @cached_property
    def programme(self) -> Programme:
        return _programme(self.event)

    def work_out_standings(self) -> list[Standing]:
        return _standings(self.event)


@once_a_version
def _programme(event: Event) -> Programme:
    return programme_of(event, drafts=False)


@once_a_version
def _standings(event: Event) -> list[Standing]:
    return _programme(event).standings()


recount_effect = once_a_version(effect_of_switching)
