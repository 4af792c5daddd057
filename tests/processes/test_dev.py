"""`make dev`, on a copy of the checkout."""

import os
import signal

import httpx
import psutil
import pytest

from tests.rig.checkout import copy_checkout, make_command
from tests.rig.services import eventually, free_port
from tests.rig.visitors import Site, Visitor


@pytest.fixture(scope="module")
def dev(tmp_path_factory):
    """Started from a shell whose settings name a real site's data folder and servers."""
    site = Site(
        copy_checkout(tmp_path_factory.mktemp("checkout")),
        DATABASE_URL=f"postgresql://postgres@127.0.0.1:{free_port()}/real",
        REDIS_URL=f"redis://127.0.0.1:{free_port()}/0",
    )
    site.spawn("make", make_command("dev", f"ARGS=--port {site.port}"), site.env)
    try:
        eventually(site.healthy, seconds=90)
        yield site
    finally:
        site.stop()


def text_at(site, path):
    try:
        return httpx.get(site.url + path, trust_env=False, timeout=30).text
    except httpx.TransportError:  # it is starting again
        return ""


def test_it_keeps_to_a_data_folder_of_its_own(dev):
    assert (dev.folder / ".dev-data" / "goboom.sqlite3").exists()
    assert not (dev.folder / "data").exists()


@pytest.mark.parametrize(
    ("file", "addition", "path"),
    [
        ("templates/base.html", "Edited", "/rules/"),
        ("goboom_site/static/js/site.js", "// Edited", "/static/js/site.js"),
        ("goboom_site/static/css/site.css", "/* Edited */", "/static/css/site.css"),
        # Last, since it shows only after a restart, which the next test must not run into.
        ("goboom_site/urls.py", "admin.site.site_header = 'Edited'", "/admin/login/"),
    ],
)
def test_an_edit_is_served_without_a_restart_by_hand(dev, file, addition, path):
    assert "Edited" not in eventually(lambda: text_at(dev, path), seconds=60)
    with (dev.folder / file).open("a") as edited:
        edited.write(addition)
    eventually(lambda: "Edited" in text_at(dev, path), seconds=60)


def test_bots_move_over_the_stream_and_ctrl_c_then_leaves_no_process(dev):
    guest = Visitor(dev)
    table = guest.post("/play-now/", level="strong").url.path
    with guest.stream(table) as updates:
        while (page := next(updates)).status == "playing":
            if page.moves:
                guest.post(f"{table}move/", move=page.moves[0], version=page.version)
        started = dev.family("make")
        assert any("games.bots.child_process" in process.cmdline() for process in started)
        os.killpg(dev.processes["make"].pid, signal.SIGINT)  # as a terminal does
        _gone, left = psutil.wait_procs(started, timeout=30)
    assert [one for one in left if one.status() != psutil.STATUS_ZOMBIE] == []
    assert "Go Boom has stopped" in dev.output("make").rpartition("Ctrl-C to stop.")[2]
    assert "Traceback" not in dev.output("make")
