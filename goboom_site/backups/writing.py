"""Writing a backup while people play."""

import json
import os
from base64 import b64encode
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.duration import duration_iso_string

from goboom_site.backups import layout, sequences
from goboom_site.backups.layout import Progress


def backup_name(why: str = "") -> str:
    """Return a file name made of the present time and `why`."""
    return f"goboom-{timezone.now():%Y-%m-%d-%H%M%S}{why}.zip"


def save_backup(path: Path | None = None, why: str = "", progress: Progress = int) -> Path:
    """Write a backup to a file or into a folder, by default the data folder's, and return its path.

    The file appears whole or not at all, and only its owner can read it.
    """
    if path is None:
        path = settings.DATA_DIR / "backups"
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if path.is_dir():
        path /= backup_name(why)
    with NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as file:
        try:
            write_backup(file, progress)
            file.flush()
            os.fsync(file.fileno())
        except BaseException:
            file.close()
            Path(file.name).unlink()
            raise
    return Path(file.name).replace(path)


def write_backup(file: IO[bytes], progress: Progress = int) -> None:
    """Write every table, the manifest and a generated secret key to an open file, as a zip."""
    with _one_moment(), ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        migrations = layout.applied()
        tables = {
            table: _write_rows(archive, table, model, progress)
            for table, model in layout.models_at(migrations).items()
        }
        # Last, so that a backup that broke off cannot pass for a whole one.
        manifest = {"format": layout.FORMAT, "made_at": timezone.now().isoformat()}
        contents = {"migrations": migrations, "tables": tables}
        archive.writestr(layout.MANIFEST, json.dumps(manifest | contents))
        if not settings.KEY_IS_GIVEN:  # without it every guest would lose their matches
            archive.writestr(layout.KEY, settings.SECRET_KEY)


@contextmanager
def _one_moment() -> Iterator[None]:
    """Let every read in the block see the same moment, while no move waits for them."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        if is_sqlite:  # by hand, since `atomic` would take the lock for writing
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield


def _write_rows(
    archive: ZipFile, table: str, model: type[Model], progress: Progress
) -> dict[str, object]:
    columns, count = layout.columns(model), 0
    query = model._base_manager.order_by("pk").values_list(
        *(one.attname for one in columns.values())
    )
    # Closed here if the disk fills, or it would complain after the connection has gone.
    rows = cast(Generator[object, None, None], query.iterator(layout.BATCH))
    encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    with closing(rows), archive.open(layout.rows_file(table), "w", force_zip64=True) as lines:
        for row in rows:
            lines.write(f"{encode(row)}\n".encode())
            count += 1
            progress(1)
    return {"columns": list(columns), "rows": count, "last_id": sequences.last_id(model)}


def _as_text(value: object) -> str:
    """Return a value as the field's `to_python` reads it.

    Django's own encoder drops microseconds.
    """
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value)
