"""Reading a backup, in bounded memory. Nothing here touches the database."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db.models import Model

from goboom_site.backups import layout
from goboom_site.backups.layout import BadBackup

MB = 1024 * 1024
LONGEST_MANIFEST, LONGEST_KEY = MB, 1024
LONGEST_ROW = 8 * MB  # over twice the longest that the site stores, an uploaded entrant list
NOT_A_BACKUP = "It is not a Go Boom backup, or not the whole of one."

_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, FileNotFoundError, RuntimeError)
_BAD_VALUE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, ValidationError)


@contextmanager
def as_bad_backup(reason: str) -> Iterator[None]:
    """Raise BadBackup with this reason for any error that a damaged file causes in the block."""
    try:
        yield
    except (*_BAD_ZIP, *_BAD_VALUE) as error:
        raise BadBackup(reason) from error


@dataclass(frozen=True)
class BackedUpTable:
    """One table of a backup, whose rows are read only when asked for."""

    file: Traversable
    model: type[Model]
    columns: list[str]
    rows: int
    last_id: int

    def check(self) -> None:
        """Raise ValueError unless the columns are the model's and every row is there."""
        if sorted(self.columns) != sorted(layout.columns(self.model)):
            raise ValueError("other columns")
        if sum(1 for _ in self._lines()) != self.rows:  # a zip's checksum is tested at its end
            raise ValueError("rows are missing")

    def batches(self) -> Iterator[list[Model]]:
        """Yield the rows as unsaved instances, in lists small enough to insert at once."""
        by_column = layout.columns(self.model)
        fields = [by_column[column] for column in self.columns]
        batch, size = [], 0
        for line in self._lines():
            row = zip(fields, json.loads(line), strict=True)
            batch.append(self.model(**{f.attname: f.to_python(value) for f, value in row}))
            size += len(line)
            if len(batch) == layout.BATCH or size > MB:
                yield batch
                batch, size = [], 0
        yield batch

    def _lines(self) -> Iterator[bytes]:
        with self.file.open("rb") as file:
            while line := file.readline(LONGEST_ROW + 1):
                if len(line) > LONGEST_ROW:
                    raise BadBackup(f"A row in {self.file.name} is over {LONGEST_ROW // MB} MB.")
                if line.strip():
                    yield line


class Backup:
    """A backup that has been opened and found to be all there.

    It may be a folder, since Safari unpacks the zips it downloads.
    """

    def __init__(self, source: IO[bytes] | Path) -> None:
        with as_bad_backup(NOT_A_BACKUP):
            folder = source if isinstance(source, Path) else _inside(zipfile.ZipFile(source))
            manifest = json.loads(_whole(folder / layout.MANIFEST, LONGEST_MANIFEST))
            _check_format(manifest["format"])
        with as_bad_backup(f"Its {layout.MANIFEST} is damaged."):
            self.made_at = datetime.fromisoformat(manifest["made_at"])
            self.migrations = {(app, name) for app, name in manifest["migrations"]}
            self.tables = _tables(folder, manifest["tables"], layout.models_at(self.migrations))
        with as_bad_backup(f"Its {layout.KEY} is damaged."):
            key = folder / layout.KEY
            self.key = _whole(key, LONGEST_KEY).decode("utf-8-sig").strip() if key.is_file() else ""
        for name, table in self.tables.items():
            with as_bad_backup(f"Its table {name} is damaged."):
                table.check()
        self.rows = sum(table.rows for table in self.tables.values())


def _inside(archive: zipfile.ZipFile) -> Traversable:
    """Return the folder with the manifest: one down if it was unpacked and zipped again."""
    # The other methods unpack without a limit, however little is asked for.
    if {file.compress_type for file in archive.filelist} - {
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
    }:
        raise BadBackup(
            "It is packed by a method other than Deflate. Unzip it, and name the folder."
        )
    (manifest,) = (name for name in archive.namelist() if name.split("/")[-1] == layout.MANIFEST)
    return zipfile.Path(archive, manifest.removesuffix(layout.MANIFEST))


def _whole(path: Traversable, limit: int) -> bytes:
    with path.open("rb") as file:
        if len(content := file.read(limit + 1)) > limit:
            raise BadBackup(f"Its {path.name} is over {limit:,} bytes.")
    return content


def _check_format(name: str) -> None:
    if not name.startswith("goboom-backup/"):
        raise BadBackup(NOT_A_BACKUP)
    if name != layout.FORMAT:
        raise BadBackup(f"It is from a newer Go Boom, in the format {name:.30}. Upgrade first.")


def _tables(
    folder: Traversable, listed: Any, models: dict[str, type[Model]]
) -> dict[str, BackedUpTable]:
    if not models or listed.keys() != models.keys():
        raise ValueError("other tables")
    return {
        name: BackedUpTable(
            folder / layout.rows_file(name),
            models[name],
            table["columns"],
            int(table["rows"]),
            int(table["last_id"]),
        )
        for name, table in listed.items()
    }
