"""Reading a list in a child process, where it can neither stall nor exhaust its caller."""

from functools import partial
from gettext import translation
from pathlib import Path
from typing import Any, NamedTuple

from games.bots.child_process import Busy, LimitedWork, OutOfMemory, OutOfTime
from games.engine.language import gettext as _
from games.engine.language import translate_with
from tournaments.roster.reader import Reading, read_roster
from tournaments.roster.rows import UnreadableRoster

# The longest real workbook takes about 6 seconds, and the one with the most styles 170 MB.
# Only a little nicer than the site, since somebody is waiting.
readers = LimitedWork(seconds=60, megabytes=240, at_once=2, patience=2, niceness=3)


class Catalogue(NamedTuple):
    """Where the child finds its translations, since it does not load Django."""

    folder: Path
    locale: str


def read_within_limits(data: bytes, catalogue: Catalogue | None = None, **choices: Any) -> Reading:
    """Return `read_roster(data, **choices)` from a child process, or raise UnreadableRoster."""
    try:
        return readers.run(partial(_read, data, catalogue, **choices))
    except Busy:
        message = _("Other lists are being read just now. Try again in a moment.")
    except OutOfTime:
        message = _("The file takes over %(seconds)d seconds to read. Save just the list as CSV.")
    except OutOfMemory:
        message = _("The file needs over %(size)d MB of memory. Save just the list as CSV.")
    raise UnreadableRoster(message % {"seconds": readers.seconds, "size": readers.megabytes})


def _read(data: bytes, catalogue: Catalogue | None, **choices: Any) -> Reading:
    if catalogue:
        words = translation("django", catalogue.folder, [catalogue.locale], fallback=True)
        translate_with(words.gettext)
    return read_roster(data, **choices)
