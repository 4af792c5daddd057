"""Splitting a file of any size into its records, however an editor has laid them out."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from games.engine.language import gettext as _

# Twice the longest match that the options allow: twelve players, first to 1,000 rounds won.
LARGEST_RECORD = 32_000_000
# That match has a quarter of this. Each value takes far more memory than its few characters.
MOST_VALUES = 1_000_000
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
    """What has been read of a file. All of `buffer` before `start` has been used."""

    def __init__(self, file: BinaryIO) -> None:
        first = file.read(4)
        # Only names can be outside ASCII, so a wrong guess at the encoding changes no verdict.
        encoding = json.detect_encoding(first)
        self.decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
        self.file, self.buffer, self.start, self.line = file, self.decoder.decode(first), 0, 1

    def read_more(self) -> bool:
        """Double what is unused, or stop just past a limit. Return whether the file had more.

        Doubling keeps the repeated attempts at a long record linear in its length.
        """
        pieces = [self.buffer[self.start :]]
        length, values, had_more = len(pieces[0]), _count_values(pieces[0]), False
        goal = min(2 * length, LARGEST_RECORD)
        while length <= goal and values <= MOST_VALUES:
            data = self.file.read(CHUNK)
            pieces.append(self.decoder.decode(data, final=not data))
            if not data:
                break
            length += len(pieces[-1])
            values += _count_values(pieces[-1])
            had_more = True
        self.buffer, self.start = "".join(pieces), 0
        return had_more

    def lines_before(self, end: int) -> int:
        return self.buffer.count("\n", self.start, end)

    def use_up_to(self, end: int) -> None:
        self.line += self.lines_before(end)
        self.start = end

    def skip_gap(self) -> bool:
        """Skip white space, and return whether anything follows it."""
        while True:
            if gap := _GAP.match(self.buffer, self.start):
                self.use_up_to(gap.end())
            if self.start < len(self.buffer) or not self.read_more():
                return self.start < len(self.buffer)

    def check_limits(self, end: int) -> None:
        """Raise UnreadableRecords if a record that reaches to `end` is too large."""
        if end - self.start > LARGEST_RECORD:
            reason = _("A record can have at most %(limit)d characters.")
            raise self.error(reason % {"limit": LARGEST_RECORD}) from None
        if _count_values(self.buffer, self.start, end) > MOST_VALUES:
            reason = _("A record can have at most %(limit)d keys and values.")
            raise self.error(reason % {"limit": MOST_VALUES}) from None

    def error(self, reason: str, lines_on: int = 0) -> UnreadableRecords:
        where = _("line %(line)d") % {"line": self.line + lines_on}
        return UnreadableRecords(f"{where}: {reason}")


def _count_values(text: str, start: int = 0, end: int | None = None) -> int:
    """Return at least the number of keys and values in JSON, from the marks that go before them."""
    return sum(text.count(mark, start, end) for mark in ",:[{")


def _next_object(text: _Text) -> dict[str, Any]:
    if not text.buffer.startswith("{", text.start):
        raise text.error(_("A record is a JSON object, and starts with {."))
    while True:
        try:
            record, end = _DECODER.raw_decode(text.buffer, text.start)
        except json.JSONDecodeError as error:
            unterminated, lines_on = (
                error.msg.startswith("Unterminated"),
                text.lines_before(error.pos),
            )
            left = 0 if unterminated else len(text.buffer) - error.pos
            if left < 12:  # a word or an escape that is cut in two is reported from its start
                text.check_limits(len(text.buffer))
                if text.read_more():
                    continue
            if not left:
                raise text.error(_("The file ends in the middle of this record.")) from None
            reason = _("This is not JSON: %(fault)s.") % {"fault": error.msg.removesuffix(" at")}
            if lines_on:
                reason += " " + _("The record starts on line %(line)d.") % {"line": text.line}
            raise text.error(reason, lines_on) from None
        except RecursionError:
            raise text.error(_("This record is nested too deeply.")) from None
        except UnreadableRecords as error:
            raise text.error(str(error)) from None
        except ValueError:
            raise text.error(_("This record holds a number that is too long.")) from None
        text.check_limits(end)
        text.use_up_to(end)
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
