"""The ways in which an event's live pages make their regions."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from games.live import Page, Region
from tournaments.display.overview import TableTile
from tournaments.models import Event, Stage

FOLDER = "tournaments/events/"
INDENTATION = re.compile(r"\n\s*")  # which would be a third of a long list


def event_page(
    id: str, event: Event, regions: Sequence[Region], attributes: Mapping[str, object] = {}
) -> Page:
    """Return a page of these regions, at the event's version."""
    return Page({"id": id, "data-version": event.version, "data-linger": 0, **attributes}, regions)


def rendered(id: str, template: str, /, **context: Any) -> Region:
    """Return a region that is rendered now, from anything. Keep it with `once_a_version`."""
    return Region.drawn(id, INDENTATION.sub(" ", render_to_string(template, context)).strip())


def of_values(id: str, template: str, /, **values: object) -> Region:
    """Return a region of plain values, which is drawn now unless the same has been before.

    Left until it is sent, one for each of 512 viewers would hold up the event loop.
    """
    return Region.drawn(id, str(Region(id, template, **values)))


def framed(id: str, template: str, parts: list[Region], /, **values: object) -> Region:
    """Return a region of plain values that holds many `parts`, each sent alone when it changes.

    It is rendered now and not remembered, as a copy for each version would fill the memory.
    """
    region = Region(id, "", parts=parts, outline=repr(values))
    region.values["html"] = rendered(id, template, **values).values["html"]
    return region


def placeholder(id: str) -> Region:
    """Return a region that shows nothing. When it is filled, its neighbours need not be sent."""
    return Region.drawn(id, f'<template id="{id}"></template>')


def tile_region(event: Event, tile: TableTile, *, correctable: bool = False) -> Region:
    """Return the region of a table's tile."""
    return rendered(
        f"table-{tile.table.pk}",
        f"{FOLDER}table_tile.html",
        event=event,
        tile=tile,
        correctable=correctable,
    )


def countdown(event: Event, template: str) -> Region:
    """Return the time until an event starts or ends. Time counts no version, so never keep it."""
    seconds = event.seconds_left or 0
    if event.stage == Stage.OPEN and event.starts_at:
        seconds = max(0, math.ceil((event.starts_at - timezone.now()).total_seconds()))
    return of_values("countdown", template, stage=event.stage, seconds=seconds)


def round_clock(event: Event) -> Region | str:
    """Return the round's clock, if it is set. Time counts no version, so never keep it."""
    if (seconds := event.seconds_left) is None:
        return ""
    if seconds and event.paused_at:
        left = f"{seconds // 60}:{seconds % 60:02}"
        return Region("clock-paused", f"{FOLDER}room/clock.html", paused_with=left)
    id = "clock" if seconds else "time-called"
    return Region(id, f"{FOLDER}room/clock.html", seconds=seconds)
