from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from tournaments.display.calendar import of_event
from tournaments.models import Club, Event, Stage


@pytest.mark.parametrize(
    ("stage", "status", "title"),
    [
        (Stage.FINISHED, "CONFIRMED", "Sample cup"),
        (Stage.CANCELLED, "CANCELLED", "Cancelled: Sample cup"),
    ],
)
def test_the_calendar_file_gives_the_event_in_utc(monkeypatch, stage, status, title):
    start = datetime(2030, 7, 1, 19, 30, 0, 500, ZoneInfo("Asia/Calcutta"))
    monkeypatch.setattr(timezone, "now", lambda: start.replace(day=2))
    club = Club(name="Sample  club, north")
    event = Event(code="abc", name="Sample cup", club=club, starts_at=start, version=7, stage=stage)
    assert of_event(event, "https://example.org:8443", member=False).split("\r\n") == [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Go Boom//Tournaments//EN",
        "BEGIN:VEVENT",
        "UID:abc@example.org",
        "SEQUENCE:7",
        "DTSTAMP:20300702T140000Z",
        "DTSTART:20300701T140000Z",
        "DTEND:20300701T160000Z",
        f"SUMMARY:{title}",
        r"DESCRIPTION:Sample club\, north\nhttps://example.org:8443/events/abc/",
        "URL:https://example.org:8443/events/abc/",
        f"STATUS:{status}",
        "END:VEVENT",
        "END:VCALENDAR",
        "",
    ]
