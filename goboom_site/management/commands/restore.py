import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from typing import IO, Any

from django.conf import settings
from django.core.management import CommandError, CommandParser, call_command
from django.db import DatabaseError, OperationalError, connection

from goboom_site import data_folder
from goboom_site.backups import Backup, BadBackup, layout, save_backup
from goboom_site.management.base import PlainCommand, progress

OTHERS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = 'goboom' AND pid <> pg_backend_pid()
"""


class Command(PlainCommand):
    help = "Fill the database, SQLite or PostgreSQL, from a backup. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="from 'goboom backup', or - for standard input")
        parser.add_argument(
            "--replace", action="store_true", help="replace a site, after backing that up too"
        )

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        try:
            with ExitStack() as held:
                backup = Backup(held.enter_context(_opened(file)))
                if connection.vendor == "sqlite":
                    held.enter_context(data_folder.claimed(settings.DATA_DIR))
                elif _one(OTHERS):
                    raise CommandError("Go Boom is using this database. Stop it and its workers.")
                self.make_room(replace)
                with progress(" rows", backup.rows) as bar:
                    backup.restore(bar.update)
                call_command("migrate", interactive=False, verbosity=0)
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file}: {error.strerror}.") from None
        except BadBackup as error:
            raise CommandError(f"Cannot restore {file}. {error}") from None
        self.stdout.write(
            f"Restored {backup.rows} rows, as they were at {backup.made_at[:19]} UTC."
        )
        if backup.key and not settings.KEY_IS_GIVEN:
            data_folder.keep_secret_key(settings.DATA_DIR, backup.key)
        elif backup.key and backup.key != settings.SECRET_KEY:
            self.stdout.write(
                "For people to stay signed in and guests to keep their matches, set SECRET_KEY to "
                f"the text of the file {layout.KEY} in the backup."
            )

    def make_room(self, replace: bool) -> None:
        refusal = CommandError("The database already holds a site. Add --replace to replace it.")
        try:
            has_tables = "accounts_player" in connection.introspection.table_names()
            if has_tables and _one("SELECT count(*) FROM accounts_player"):
                if not replace:
                    raise refusal
                kept = save_backup(why="-before-restore")
                self.stdout.write(f"The site as it was is backed up in {kept}")
        except (DatabaseError, BadBackup) as error:
            if connection.vendor != "sqlite" or isinstance(error, OperationalError):
                raise
            if not replace:
                raise refusal from None
            self.set_aside()

    def set_aside(self) -> None:
        """A database that is damaged or too new cannot be backed up, but may yet be wanted."""
        connection.close()
        folder = mkdtemp(prefix="set-aside-", dir=settings.DATA_DIR)
        for path in settings.DATA_DIR.glob("goboom.sqlite3*"):
            shutil.move(path, folder)
        self.stdout.write(f"The old database could not be read, and is now in {folder}")


def _opened(name: str) -> IO[bytes]:
    if name != "-":
        return Path(name).open("rb")
    copy = TemporaryFile()  # noqa: SIM115 (a zip is read from its end, which a pipe cannot be)
    shutil.copyfileobj(sys.stdin.buffer, copy)
    return copy


def _one(query: str) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]
