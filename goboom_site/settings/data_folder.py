"""The one folder that Go Boom writes to: the embedded database and the secret key."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock, Timeout


def secret_key(folder: Path) -> str:
    """Return this site's key, which is made on first use."""
    path = folder / "secret-key"
    with _as_improperly_configured(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A web process and a worker that start together must not make one each.
        with FileLock(folder / "secret-key.lock"):
            path.touch(mode=0o600)
            if not path.read_text().strip():
                path.write_text(secrets.token_urlsafe(50))
            return path.read_text().strip()


def save_secret_key(folder: Path, key: str) -> None:
    with _as_improperly_configured(folder):
        (folder / "secret-key").write_text(key)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other servers out of the folder for the length of the block.

    The system drops the lock with the process, however that ends.
    """
    lock = FileLock(folder / "serve.lock", blocking=False)
    with _as_improperly_configured(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _as_improperly_configured(folder: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise ImproperlyConfigured(
            f"Go Boom is already running on the data folder {folder}. "
            "Stop it first. Only a second site needs another GOBOOM_DATA_DIR."
        ) from None
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set GOBOOM_DATA_DIR to a folder you can write to."
        ) from None


def temp_dir(folder: Path) -> Path | None:
    """Return the folder for a big temporary file: this one if it exists, or None for the system's.

    The system's own place may be memory.
    """
    return folder if folder.is_dir() else None
