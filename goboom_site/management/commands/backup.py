"""`goboom backup`, which writes the whole site to one file."""

import os
import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from goboom_site.backups import BadBackup, layout, save_backup, write_backup
from goboom_site.management.base import PlainCommand, progress


class Command(PlainCommand):
    help = "Write everything that the site holds to one file. People can play on."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            help="a new file, a folder, or - for standard output; by default the data folder",
        )

    def handle(self, *args: Any, file: str | None, **options: Any) -> None:
        if not layout.applied():
            raise CommandError("The database is empty. Check GOBOOM_DATA_DIR and DATABASE_URL.")
        try:
            if file == "-":
                self.pipe()
            else:
                self.save(file)
        except OSError as error:
            where = "the backup" if file in (None, "-") else file
            raise CommandError(f"Cannot write {where}: {error.strerror}.") from None
        except BadBackup as error:
            raise CommandError(f"Cannot back up the database. {error}") from None

    def save(self, name: str | None) -> None:
        """Write the backup to the named file or folder, or into the data folder."""
        file = Path(name) if name else None
        if name and name.endswith(("/", os.sep)) and not Path(name).is_dir():
            raise CommandError(f"There is no folder {name}. Make it first.")
        if file and file.exists() and not file.is_dir():
            raise CommandError(f"{file} is already there. Name a new file.")
        with progress(" rows") as bar:
            saved = save_backup(file, progress=bar.update)
        self.stdout.write(f"Backed up to {saved}")

    def pipe(self) -> None:
        """Write the backup to standard output."""
        if sys.stdout.isatty():
            raise CommandError("A terminal would garble it. Add > FILE, and -T for docker compose.")
        # A buffer of its own, so that a full disk is met here and not as Python exits.
        with open(sys.stdout.fileno(), "wb", closefd=False) as output, progress(" rows") as bar:
            write_backup(output, bar.update)
