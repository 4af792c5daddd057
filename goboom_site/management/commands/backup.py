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
            type=Path,
            help="a new file, or - for standard output; by default one in the data folder",
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if not layout.applied():
            raise CommandError("The database is empty. Check GOBOOM_DATA_DIR and DATABASE_URL.")
        if file and file.exists():
            raise CommandError(f"{file} is already there. Name a new file.")
        try:
            with progress(" rows") as bar:
                if str(file) == "-":
                    return write_backup(sys.stdout.buffer, bar.update)
                saved = save_backup(file, progress=bar.update)
        except OSError as error:
            raise CommandError(f"Cannot write {file or 'the backup'}: {error.strerror}.") from None
        except BadBackup as error:
            raise CommandError(f"Cannot back up the database. {error}") from None
        return self.stdout.write(f"Backed up to {saved}")
