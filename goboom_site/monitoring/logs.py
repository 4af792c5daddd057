"""Log lines that can be handed to a stranger: no secret, no private link and nobody's cards."""

import json
import logging
import re
from datetime import UTC, datetime

# Errors from libraries quote whatever they were given, so all text is searched.
_HIDDEN = re.compile(
    r"""
    (DETAIL|CONTEXT|LINE\ \d+):.*           # PostgreSQL quotes whole rows and queries
    | (?<=://)[^/\s]*(?=@)                  # the password in an address
    | \b(goboom_)?[0-9a-f]{32,}\b           # seeds and tokens
    | \b[bcdfghjkmnpqrstvwxz2-9]{12}\b      # a table's code, which is its invitation
    | \b([2-9TJQKA][CDHS]|XX)\b             # a card
    """,
    re.VERBOSE,
)


def route_of(request: object) -> str:
    """The pattern and not the path, since many a path is a key."""
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else "other"


class Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        start = f"{self.formatTime(record)} {record.levelname} {record.name}: "
        return start + "\n".join(self.texts(record).values())

    def texts(self, record: logging.LogRecord) -> dict[str, str]:
        message = record.getMessage()
        if path := getattr(request := getattr(record, "request", None), "path", ""):
            message = f"{message.partition(path[:2])[0]}{route_of(request)}"
        texts = {"message": message}
        if record.exc_info:
            texts["error"] = self.formatException(record.exc_info)
        return {name: _HIDDEN.sub("[hidden]", text) for name, text in texts.items()}


class Json(Plain):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {"time": time, "level": record.levelname, "logger": record.name}
        return json.dumps(line | self.texts(record) | getattr(record, "fields", {}))
