"""Backups to read, whole and spoiled."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

# Made by `goboom backup` from sample data, at the migration games.0004. Never make it afresh:
# it stands for the backups that clubs have kept. Its owner is sample-badger, with PASSWORD.
SAMPLE = Path(__file__).with_name("sample-1.zip")
MOVES = "tables/games_move.jsonl"


def unzipped(file=SAMPLE):
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(content := BytesIO(), "w", method) as archive:
        for name, data in files.items():
            if data is not None:
                archive.writestr(name, data)
    return content.getvalue()


def manifest(file=SAMPLE):
    return json.loads(unzipped(file)["manifest.json"])


def with_file(name, data):
    return zipped(unzipped() | {name: data})


def with_manifest(**changes):
    return with_file("manifest.json", json.dumps(manifest() | changes))


def of_one_permission(name="Can play", content_type_id=1):
    """With only Django's first two migrations, which are quick to run."""
    rows = {
        "django_content_type": [{"id": 1, "name": "a", "app_label": "b", "model": "c"}],
        "auth_permission": [
            {"id": 1, "name": name, "content_type_id": content_type_id, "codename": "play"}
        ],
        "auth_group": [{"id": 1, "name": "Players"}],
        "auth_group_permissions": [{"id": 1, "group_id": 1, "permission_id": 1}],
    }
    tables = {table: {"columns": [*row], "rows": 1, "last_id": 1} for table, [row] in rows.items()}
    migrations = [["contenttypes", "0001_initial"], ["auth", "0001_initial"]]
    files = {f"tables/{table}.jsonl": json.dumps([*row.values()]) for table, [row] in rows.items()}
    files["manifest.json"] = json.dumps(manifest() | {"migrations": migrations, "tables": tables})
    return zipped(files)
