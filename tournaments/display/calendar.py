"""An event as an iCalendar file (RFC 5545)."""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from django.utils import timezone

from tournaments.models import Event, Stage

USUAL_LENGTH = timedelta(hours=2)
LINE_BYTES = 74


def calendar_of(event: Event, origin: str) -> str:
    assert event.starts_at
    link = origin + event.get_absolute_url()
    lines = [
        *("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Go Boom//Tournaments//EN", "BEGIN:VEVENT"),
        f"UID:{event.code}@{urlsplit(origin).hostname}",
        f"SEQUENCE:{event.version}",
        f"DTSTAMP:{_moment(timezone.now())}",
        f"DTSTART:{_moment(event.starts_at)}",
        f"DTEND:{_moment(event.starts_at + USUAL_LENGTH)}",
        f"SUMMARY:{_text(event.name)}",
        f"DESCRIPTION:{_text(event.club.name)}\\n{link}",
        f"URL:{link}",
        f"STATUS:{'CANCELLED' if event.stage == Stage.CANCELLED else 'CONFIRMED'}",
        *("END:VEVENT", "END:VCALENDAR"),
    ]
    return "".join(f"{_folded(line)}\r\n" for line in lines)


def _moment(when: datetime) -> str:
    return f"{when.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _text(words: str) -> str:
    return re.sub(r"([\\;,])", r"\\\1", " ".join(words.split()))


def _folded(line: str) -> str:
    """Never in the middle of a character."""
    parts = [""]
    for character in line:
        if len((parts[-1] + character).encode()) > LINE_BYTES:
            parts.append("")
        parts[-1] += character
    return "\r\n ".join(parts)
