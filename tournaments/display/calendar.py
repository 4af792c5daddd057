"""An event as an iCalendar file."""

from datetime import UTC, timedelta
from urllib.parse import urlsplit

from django.utils import timezone

from tournaments.models import Event, Stage

USUAL_LENGTH = timedelta(hours=2)


def calendar_of(event: Event, origin: str) -> str:
    """Return the text of a calendar that holds the event, which must have a start."""
    import icalendar  # slow to import, and seldom needed

    assert event.starts_at
    link, start = origin + event.get_absolute_url(), event.starts_at.astimezone(UTC)
    entry = icalendar.Event()
    entry.add("uid", f"{event.code}@{urlsplit(origin).hostname}")
    entry.add("sequence", event.version)
    entry.add("dtstamp", timezone.now())
    entry.add("dtstart", start)
    entry.add("dtend", start + USUAL_LENGTH)
    entry.add("summary", _single_spaced(event.name))
    entry.add("description", f"{_single_spaced(event.club.name)}\n{link}")
    entry.add("url", link)
    entry.add("status", "CANCELLED" if event.stage == Stage.CANCELLED else "CONFIRMED")
    calendar = icalendar.Calendar(version="2.0", prodid="-//Go Boom//Tournaments//EN")
    calendar.add_component(entry)
    content: bytes = calendar.to_ical(sorted=False)
    return content.decode()


def _single_spaced(words: str) -> str:
    return " ".join(words.split())
