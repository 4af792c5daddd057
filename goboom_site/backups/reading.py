import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from goboom_site.backups import layout
from goboom_site.backups.layout import BadBackup
from goboom_site.backups.writing import Progress

_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, ValidationError)


@contextmanager
def _explained(reason: str) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, RuntimeError, NotImplementedError) as error:
        raise BadBackup(reason) from error


class Backup:
    def __init__(self, file: IO[bytes]) -> None:
        with _explained("It is not a Go Boom backup, or not the whole of one."):
            self.archive = ZipFile(file)
            manifest = json.loads(self.archive.read(layout.MANIFEST))
            if manifest["format"] != layout.FORMAT:
                raise BadBackup(f"This Go Boom reads only the format {layout.FORMAT}.")
            self.made_at, self.tables = str(manifest["made_at"]), manifest["tables"]
            self.migrations = [(app, name) for app, name in manifest["migrations"]]
            self.rows = sum(table["rows"] for table in self.tables.values())
            self.models = layout.models_at(self.migrations)
            has_key = layout.KEY in self.archive.namelist()
            self.key = self.archive.read(layout.KEY).decode() if has_key else ""
        with _explained("It is damaged."):
            if self.archive.testzip() or self.tables.keys() != self.models.keys():
                raise BadBackup("It is damaged.")

    def restore(self, progress: Progress = int) -> None:
        """In place of all that the database holds. If anything fails, nothing has changed."""
        try:
            with connection.constraint_checks_disabled(), transaction.atomic():
                _drop_tables()
                executor = MigrationExecutor(connection)
                in_order = executor.migration_plan(self.migrations, clean_start=True)
                executor.migrate(self.migrations, in_order)
                for table, model in self.models.items():
                    with _explained(f"Its table {table} is damaged."):
                        self._fill(table, model, progress)
                connection.check_constraints()
                with connection.cursor() as cursor:
                    models = list(self.models.values())
                    for reset in connection.ops.sequence_reset_sql(no_style(), models):
                        cursor.execute(reset)
        except (DataError, IntegrityError) as error:
            reason = str(error).splitlines()[0]
            raise BadBackup(f"The database refuses its rows: {reason}") from error

    def _fill(self, table: str, model: type[Model], progress: Progress) -> None:
        by_column = {field.attname: field for field in model._meta.concrete_fields}
        fields = [by_column[column] for column in self.tables[table]["columns"]]
        with self.archive.open(layout.rows_file(table)) as lines:
            rows = (zip(fields, json.loads(line), strict=True) for line in lines)
            made = (model(**{f.attname: f.to_python(value) for f, value in row}) for row in rows)
            while batch := list(islice(made, layout.BATCH)):
                model._base_manager.bulk_create(batch)
                progress(len(batch))
        if model._base_manager.count() != self.tables[table]["rows"]:
            raise BadBackup(f"Its table {table} has rows missing.")


def _drop_tables() -> None:
    """Only Go Boom's own, in case it shares the database."""
    own = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table.startswith(own):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
