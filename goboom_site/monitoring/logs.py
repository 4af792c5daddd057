"""Log lines that can be handed to a stranger: no secret, no private link and nobody's cards."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

from django import db
from django.template import TemplateDoesNotExist, TemplateSyntaxError

# An error may quote anything, and no pattern finds a password. These name only code and servers.
_QUOTABLE = (
    *(AttributeError, ImportError, NameError, OSError, TypeError),
    *(db.IntegrityError, db.InterfaceError, db.OperationalError, db.ProgrammingError),
    *(TemplateDoesNotExist, TemplateSyntaxError),
)
# Libraries write their own messages, so all text is searched as well.
_HIDDEN = re.compile(
    r"""
    (DETAIL|CONTEXT|LINE\ \d+):(?s:.*)      # PostgreSQL quotes whole rows and queries
    | (?<=://)[^/\s]*(?=@)                  # the password in an address
    | \b(goboom_)?[0-9a-f]{32,}\b           # seeds and tokens
    | \b[0-9a-z]{32}\b                      # a session's key
    | \b[bcdfghjkmnpqrstvwxz2-9]{12}\b      # a table's code, which is its invitation
    | \b([2-9TJQKA][CDHS]|XX)\b             # a card
    """,
    re.VERBOSE,
)


def route_of(request: object) -> str:
    """Return the pattern of a request's route, or "other".

    It stands in for the path, since many a path is a key.
    """
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else "other"


class SkipUnavailable(logging.Filter):
    """Keeps answers of 503 out of the log.

    A 503 is the site's own report of an outage, and is asked for every few seconds.
    """

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != 503


class PlainFormatter(logging.Formatter):
    """Writes a record as text, with whatever may be secret hidden."""

    def format(self, record: logging.LogRecord) -> str:
        start = f"{self.formatTime(record)} {record.levelname} {record.name}: "
        return start + "\n".join(self.texts(record).values())

    def texts(self, record: logging.LogRecord) -> dict[str, str]:
        """Return a record's message, and its traceback if it has one, both safe to show."""
        message = record.getMessage()
        if path := getattr(request := getattr(record, "request", None), "path", ""):
            message = f"{message.partition(path[:2])[0]}{route_of(request)}"
        if not (record.exc_info and (error := record.exc_info[1])):
            return {"message": _hide(message)}
        # Celery and asyncio repeat the error in their message.
        message = re.split(rf"(?<={type(error).__name__})\(", message)[0]
        return {"message": _hide(message), "error": _traceback(error)}


class JsonFormatter(PlainFormatter):
    """Writes a record as one line of JSON, with whatever may be secret hidden."""

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {"time": time, "level": record.levelname, "logger": record.name}
        return json.dumps(line | self.texts(record) | getattr(record, "fields", {}))


def _traceback(last: BaseException) -> str:
    """Return where each error of the chain was raised, the first one first."""
    chain = [last]
    while (cause := chain[0].__cause__ or chain[0].__context__) and cause not in chain:
        chain.insert(0, cause)
    return "\n".join(map(_described, chain))


def _described(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    words = _hide(str(error).partition("\n")[0]) if isinstance(error, _QUOTABLE) else "[hidden]"
    text = f"Traceback (most recent call last):\n{frames}{type(error).__name__}: {words}"
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    return "\n".join([text, *map(_described, members)])


def _hide(text: str) -> str:
    return _HIDDEN.sub("[hidden]", text)
