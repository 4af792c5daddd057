"""Splitting a file of any size into its records, however an editor has laid them out."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from games.engine.language import gettext as _

# Twice the longest match that the options allow: twelve players, first to 1,000 rounds won.
LARGEST_RECORD = 32_000_000
CHUNK = 1 << 16

# Files that were joined together have byte-order marks in the middle.
_GAP = re.compile(r"[\s\ufeff]*")


class UnreadableRecords(ValueError):
    """A file that is not a series of JSON objects."""


def read_records(file: BinaryIO) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each JSON object of a file in turn, after the line on which it starts."""
    text = _Text(file)
    while text.skip_gap():
        line = text.line
        yield line, _next_object(text)


class _Text:
    """What has been read of a file and not yet used."""

    def __init__(self, file: BinaryIO) -> None:
        start = file.read(4)
        # Only names can be outside ASCII, so a wrong guess at the encoding changes no verdict.
        encoding = json.detect_encoding(start)
        self.decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
        self.file, self.unused, self.line = file, self.decoder.decode(start), 1

    def read_more(self) -> bool:
        # Doubling keeps the repeated attempts at a long record linear in its length.
        data = self.file.read(max(CHUNK, len(self.unused)))
        self.unused += self.decoder.decode(data, final=not data)
        return bool(data)

    def use(self, length: int) -> None:
        self.line += self.unused.count("\n", 0, length)
        self.unused = self.unused[length:]

    def skip_gap(self) -> bool:
        """Skip white space, and return whether anything follows it."""
        while True:
            gap = _GAP.match(self.unused)
            self.use(gap.end() if gap else 0)
            if self.unused or not self.read_more():
                return bool(self.unused)

    def error(self, reason: str, lines_on: int = 0) -> UnreadableRecords:
        where = _("line %(line)d") % {"line": self.line + lines_on}
        return UnreadableRecords(f"{where}: {reason}")


def _next_object(text: _Text) -> dict[str, Any]:
    if not text.unused.startswith("{"):
        raise text.error(_("A record is a JSON object, and starts with {."))
    while True:
        try:
            record, end = _DECODER.raw_decode(text.unused[:LARGEST_RECORD])
        except json.JSONDecodeError as error:
            # A word or an escape that is cut in two is reported from its start.
            cut_off = error.pos > len(error.doc) - 12 or error.msg.startswith("Unterminated")
            if cut_off and len(text.unused) > LARGEST_RECORD:
                reason = _("A record can have at most %(limit)d characters.")
                raise text.error(reason % {"limit": LARGEST_RECORD}) from None
            if cut_off and text.read_more():
                continue
            if error.pos == len(error.doc) or error.msg.startswith("Unterminated"):
                raise text.error(_("The file ends in the middle of this record.")) from None
            reason = _("This is not JSON: %(fault)s.") % {"fault": error.msg.removesuffix(" at")}
            if error.lineno > 1:
                reason += " " + _("The record starts on line %(line)d.") % {"line": text.line}
            raise text.error(reason, error.lineno - 1) from None
        except RecursionError:
            raise text.error(_("This record is nested too deeply.")) from None
        except UnreadableRecords as error:
            raise text.error(str(error)) from None
        except ValueError:
            raise text.error(_("This record holds a number that is too long.")) from None
        text.use(end)
        return dict(record)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Readers differ on which of two values counts, so one could be verified and the other shown.
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise UnreadableRecords(_("The key “%(key)s” is given twice.") % {"key": key[:40]})
        found[key] = value
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
