"""`goboom verify`, which replays and checks match records."""

import sys
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management import CommandError, CommandParser

from games.engine.records import BadRecord, UnreadableRecords, read_records, verify_record
from goboom_site.management.base import PlainCommand, one_line, progress


class Command(PlainCommand):
    help = "Replay match records, and check every deal, move and result."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="goboom/1 records; - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                records, refused, seeded = self.verify(source)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except UnreadableRecords as error:
            raise CommandError(f"{file}, {error} Nothing after that was checked.") from None
        if not records:
            raise CommandError(f"{file} holds no records.")
        summary = f"Records verified: {records - refused} of {records}."
        if seeded:
            summary += f" Dealt as their sealed seed says: {seeded}."
        self.stdout.write(summary)
        if refused:
            sys.exit(1)

    def verify(self, source: BinaryIO) -> tuple[int, int, int]:
        """Report each bad record, and return how many were read, refused, and dealt by a seed."""
        count = refused = seeded = 0
        with progress(unit=" records") as bar:
            for count, (line, record) in enumerate(read_records(source), start=1):
                try:
                    verify_record(record)
                    seeded += bool(record.get("shuffle"))
                except BadRecord as error:
                    refused += 1
                    if bar.last_print_n:  # the bar is showing
                        bar.clear()
                    self.stderr.write(one_line(f"record {count} (line {line}), {error}"))
                bar.update()
        return count, refused, seeded
