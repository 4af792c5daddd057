"""A full disk."""

import shutil
from contextlib import contextmanager

import pytest
from django.db import connection

from goboom_site.monitoring import disk


@pytest.fixture(autouse=True)
def forgetting(monkeypatch):
    monkeypatch.setattr(disk, "_failed_at", float("-inf"))


@contextmanager
def no_room():
    """Have the database itself raise its error for a full disk, in place of each insert."""

    def overflow(execute, sql, *more):
        if sql.startswith("INSERT"):
            if connection.vendor == "postgresql":
                execute("DO 'BEGIN RAISE disk_full; END'", None, *more[1:])
            execute("PRAGMA max_page_count = 1", None, *more[1:])
            try:
                execute("CREATE TABLE big AS SELECT zeroblob(100000000)", None, *more[1:])
            finally:
                execute("PRAGMA max_page_count = 1000000000", None, *more[1:])
        return execute(sql, *more)

    with connection.execute_wrapper(overflow):
        yield


@pytest.mark.django_db(transaction=True)
def test_a_full_disk_is_named_to_the_person_and_in_the_log_and_fails_the_check(client, caplog):
    assert client.get("/healthz").status_code == 200
    with no_room():
        page = client.post("/play-now/")
    assert (page.status_code, "disk is full" in page.text) == (503, True)
    assert "The disk is full" in caplog.text
    health = client.get("/healthz")
    assert (health.status_code, health.json()["disk"]) == (503, False)


def test_a_data_folder_without_room_fails_the_check_before_anybody_writes(
    client, db, monkeypatch, settings
):
    monkeypatch.setattr(disk, "LEAST_FREE", shutil.disk_usage(settings.DATA_DIR).total + 1)
    health = client.get("/healthz")
    assert (health.status_code, health.json()["disk"]) == (503, False)
