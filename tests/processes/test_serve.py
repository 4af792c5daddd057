"""`goboom serve` as a club runs it: one process, no settings."""

import re
import signal
import socket
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
import segno

from goboom_site.server.addresses import host_names
from tests.rig import faults
from tests.rig.audit import audit
from tests.rig.crowd import Crowd
from tests.rig.drill import Drill
from tests.rig.services import eventually, free_port
from tests.rig.site import goboom
from tests.rig.visitors import Visitor, only_line, two_at_a_table


def test_it_prints_its_address_and_an_owner_link_until_there_is_an_owner(new_site):
    with new_site(production=False, first_start=True) as site:
        address, link = re.findall(r"http://\S+", site.output())
        assert address == f"{site.url}/"
        owner, password = Visitor(site), "knave of clubs"
        owner.post(link, username="Maya", password1=password, password2=password)
        assert "Players" in owner.page("/admin/").text

        site.kill("serve")
        site.start()
        assert "owner" not in site.output()
        assert "Players" in owner.page("/admin/").text, "the secret key must outlive a restart"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_pages_open(new_site, stop):
    with new_site(production=False, pace=0.2) as site:
        guest = Visitor(site)
        with guest.stream(guest.play_now()) as updates:
            next(updates)
            site.processes["serve"].send_signal(stop)
            list(updates)
        assert site.processes["serve"].wait(timeout=30) == 0
        assert site.output().endswith("to stop.\nGo Boom has stopped. Every move is saved.\n")
        assert {path.name for path in site.folder.iterdir()} == {"data", "serve.log"}


def test_a_second_server_on_the_same_folder_gets_one_line(new_site):
    with new_site(production=False) as site:
        result = goboom(site.folder / "data", "serve", "--port", free_port())
        assert "already running on the data folder" in only_line(result)
        assert site.healthy()


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = goboom(tmp_path, "serve", "--port", port)
    assert (
        only_line(result) == f"goboom: Port {port} is already in use. Choose another with --port."
    )


@pytest.mark.parametrize("settings", [{}, {"SECRET_KEY": "given"}])
def test_an_unwritable_data_folder_gets_one_line(tmp_path, settings):
    # Under a file, since permissions do not stop root.
    (tmp_path / "file").touch()
    result = goboom(tmp_path / "file" / "data", "serve", "--port", 0, **settings)
    assert f"Cannot write to the data folder {tmp_path}" in only_line(result)


def test_a_damaged_database_gets_one_line_and_is_left_alone(tmp_path):
    database = tmp_path / "goboom.sqlite3"
    database.write_text("not a database" * 100)
    assert "file is not a database" in only_line(goboom(tmp_path, "serve", "--port", 0))
    assert database.read_text() == "not a database" * 100


@pytest.mark.parametrize(
    ("arguments", "settings", "reason"),
    [
        ("serve --port 70000", {}, "--port: '70000' is not a whole number from 0 to 65535"),
        ("serve --colour", {}, "unrecognized arguments: --colour"),
        ("serve --public-url cards.example.org", {}, "--public-url is wrong: it must start"),
        ("surf", {}, "There is no command 'surf'"),
        ("worker", {}, "REDIS_URL is not set"),
        ("serve", {"GOBOOM_PACE": "fast"}, "GOBOOM_PACE is wrong: it must be a number"),
        ("serve", {"DATABASE_URL": "mysql://a:secret@b/c"}, "DATABASE_URL is wrong: it must start"),
        ("serve", {"REDIS_URL": "redis://a:secret"}, "REDIS_URL is wrong"),
    ],
)
def test_a_bad_argument_or_setting_gets_one_line(tmp_path, arguments, settings, reason):
    line = only_line(goboom(tmp_path, *arguments.split(), **settings))
    assert reason in line
    assert "secret" not in line


def test_a_database_that_cannot_be_reached_gets_one_line(tmp_path):
    url = f"postgresql://postgres@127.0.0.1:{free_port()}/goboom"
    line = only_line(goboom(tmp_path, "serve", "--port", 0, DATABASE_URL=url))
    assert "Cannot use the database goboom" in line
    assert "refused" in line


def test_nothing_is_lost_when_the_plug_is_pulled(new_site):
    with new_site(production=False, pace=0.3) as site, Crowd(site.url).present() as crowd:
        with Drill(site, crowd).playing(tables=3, clock=120, rate=8) as drill:
            (fault,) = faults.of_embedded(site)
            drill.suffer(fault, seconds=4)
        assert audit(site, crowd)


def test_on_the_network_it_prints_an_address_and_a_qr_code_that_need_no_settings(new_site):
    with new_site(production=False, arguments=["--host", "0.0.0.0"]) as site:
        address = re.search(r"running at http://(\S+)/", site.output())[1]
        assert not address.startswith("0.0.0.0")
        assert ("▄" in site.output()) != address.startswith("127.")
        # What a phone would send, though the test itself stays on loopback.
        phone = Visitor(site, {"Host": address, "Origin": f"http://{address}"})
        phone.play_to_the_end(phone.play_now())
        laptop = Visitor(site)
        assert (
            f"http://{address}/tables/" in laptop.post("/tables/new/", name="A", preset="duel").text
        )


def test_the_address_of_a_home_network_comes_first(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", "169.254.1.1", "192.168.1.7"]
    adapter = Mock(ips=[Mock(ip=text, is_IPv4=True) for text in found])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    assert host_names("0.0.0.0") == ["192.168.1.7", "172.17.0.1", "127.0.0.1"]


def test_behind_a_tunnel_links_codes_and_forms_use_the_public_address(new_site):
    public = "https://cards.example.org"
    with new_site(production=False, arguments=["--public-url", f"{public}/"]) as site:
        assert f"running at {public}/" in site.output()
        # Some tunnels pass the public host on, and some put their own.
        for host in ({"Host": "cards.example.org"}, {}):
            visitor = Visitor(site, {"Origin": public, **host})
            table = visitor.post("/tables/new/", name="Ann", preset="duel").url.path
            assert f"{public}{table}" in visitor.page(table).text
            drawn = segno.make(public + table, micro=False).svg_inline(border=3)
            assert re.findall(r' d="(.*?)"', drawn)[-1] in visitor.http.get(f"{table}qr.svg").text


def test_nobody_loses_time_to_a_restart(new_site):
    with new_site() as site:
        ann, _, table = two_at_a_table(site, clock=60)
        before = ann.page(table)
        site.kill("serve")
        # As if it had been down for an hour, and the minute had run out meanwhile.
        went_down = datetime.now(UTC) - timedelta(hours=1)
        deadline = went_down + timedelta(seconds=60)
        site.sql("DELETE FROM games_heartbeat")
        site.sql("INSERT INTO games_heartbeat (id, at) VALUES (1, %s)", f"{went_down:%F %T}")
        site.sql("UPDATE games_match SET due_at = %s", f"{deadline:%F %T}")
        site.serve()
        after = eventually(lambda: (page := ann.page(table)).version > before.version and page)
        assert int(after.find(id="clock")[0]["data-seconds"]) > 0
        assert site.sql("SELECT count(*) FROM games_move") == [(0,)]
