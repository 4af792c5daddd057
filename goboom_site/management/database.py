from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection


@contextmanager
def migrated() -> Iterator[None]:
    """Brings the database up to date, and words its failures as one line."""
    try:
        # Past the pool, which would retry for ten seconds and then hide the reason.
        with connection.wrap_database_errors:
            driver = connection.Database  # type: ignore[attr-defined]
            driver.connect(**connection.get_connection_params()).close()
        call_command("migrate", interactive=False, verbosity=0)
        yield
    except DatabaseError as error:
        name, reason = connection.settings_dict["NAME"], str(error).splitlines()[0]
        raise CommandError(f"Cannot use the database {name}: {reason}") from None
    finally:
        connection.close()
