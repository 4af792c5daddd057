import tracemalloc
import zipfile
from dataclasses import replace
from io import BytesIO

import pytest
from django.core.management import CommandError, call_command

from goboom_site.backups import Backup, BadBackup
from tests.goboom_site.backups.files import (
    MOVES,
    SAMPLE,
    manifest,
    unzipped,
    with_file,
    with_manifest,
    zipped,
)

WHOLE, LATER = SAMPLE.read_bytes(), [*manifest()["migrations"], ["games", "9999_later"]]
SPOILED = {
    "empty": (b"", "not a Go Boom backup"),
    "a database": (b"SQLite format 3\0" * 99, "not a Go Boom backup"),
    "cut short": (WHOLE[:-300], "not the whole of one"),
    "another zip": (zipped({"cat.jpg": "meow"}), "not a Go Boom backup"),
    "another manifest": (zipped({"manifest.json": '{"format": 3}'}), "not a Go Boom backup"),
    "a later format": (with_manifest(format="goboom-backup/2"), "newer Go Boom.*goboom-backup/2"),
    "a later migration": (with_manifest(migrations=LATER), "newer Go Boom.*games.9999_later"),
    "no tables": (with_manifest(migrations=[], tables={}), "manifest.json is damaged"),
    "a lost table": (with_file(MOVES, None), "games_move is damaged"),
    "lost rows": (with_file(MOVES, b""), "games_move is damaged"),
    "one wrong byte": (
        zipped(unzipped(), zipfile.ZIP_STORED).replace(b"Badger", b"Bodger"),
        "accounts_player is damaged",
    ),
    "a huge manifest": (with_file("manifest.json", b" " * 2**21), "manifest.json is over"),
    "bzip2": (zipped({"manifest.json": "{}"}, zipfile.ZIP_BZIP2), "other than Deflate"),
}


@pytest.mark.parametrize("fault", SPOILED)
def test_a_bad_file_is_refused_before_the_database_is_touched(fault, tmp_path):
    """pytest-django fails a test that uses the database without asking for it."""
    content, reason = SPOILED[fault]
    (file := tmp_path / "bad.zip").write_bytes(content)
    with pytest.raises(CommandError, match=f"^Cannot restore .*bad.zip. .*{reason}.*$"):
        call_command("restore", file, replace=True)


def test_a_zip_bomb_is_refused_without_being_unpacked():
    bomb = zipfile.Path(BytesIO(zipped({MOVES: b"0" * 2**25})), MOVES)
    table = replace(Backup(BytesIO(WHOLE)).tables["games_move"], file=bomb)
    tracemalloc.start()
    try:
        with pytest.raises(BadBackup, match=r"games_move\.jsonl is over 8 MB"):
            table.check()
        assert tracemalloc.get_traced_memory()[1] < 2**25
    finally:
        tracemalloc.stop()


def test_a_backup_that_a_mac_has_unpacked_or_zipped_again_is_still_read(tmp_path):
    with zipfile.ZipFile(SAMPLE) as archive:
        archive.extractall(tmp_path)
    files = {f"goboom/{name}": data for name, data in unzipped().items()}
    again = zipped(files | {"__MACOSX/goboom/._manifest.json": b"\0"})
    rows = sum(table["rows"] for table in manifest()["tables"].values())
    assert Backup(tmp_path).rows == Backup(BytesIO(again)).rows == rows
