"""The commands of docker-compose.yml as local processes, behind the real proxy."""

import json
import re
import ssl
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import httpx
import pytest
import redis
from playwright.sync_api import sync_playwright

from tests.rig import faults, loads
from tests.rig.audit import audit
from tests.rig.crowd import Crowd
from tests.rig.drill import Drill
from tests.rig.services import chromium, eventually
from tests.rig.site import ROOT
from tests.rig.stack import Stack, compose_config

NEEDED = {"SECRET_KEY": "k", "POSTGRES_PASSWORD": "p", "GOBOOM_PUBLIC_URL": "https://example.org"}
TOKEN = "a-sample-token-for-the-metrics"


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    settings = {"GOBOOM_PACE": "0.3", "GOBOOM_METRICS_TOKEN": TOKEN, "GOBOOM_LIMITS_FACTOR": "100"}
    with Stack(tmp_path_factory.mktemp("stack"), **settings).running() as running:
        yield running


@pytest.fixture
def public(stack):
    root = stack.folder / "caddy/pki/authorities/local/root.crt"
    trust = ssl.create_default_context(cafile=root)
    with httpx.Client(base_url=stack.url, verify=trust, trust_env=False, timeout=30) as client:
        yield client


@pytest.mark.parametrize("name", NEEDED)
def test_there_is_no_stock_secret_and_a_missing_one_is_named(name):
    result = compose_config(**{key: NEEDED[key] for key in NEEDED.keys() - {name}})
    assert result.returncode != 0
    assert f"required variable {name} is missing" in result.stderr


def test_only_the_proxy_is_open_and_what_must_last_has_a_volume():
    services = json.loads(compose_config(**NEEDED).stdout)["services"]
    assert {name for name in services if "ports" in services[name]} == {"caddy"}
    assert {name for name in services if "healthcheck" not in services[name]} == {"migrate"}
    for name in ("postgres", "caddy"):
        assert "volume" in {volume["type"] for volume in services[name]["volumes"]}
    postgres = services["postgres"]
    assert [one["target"] for one in postgres["volumes"]] == [postgres["environment"]["PGDATA"]]
    assert re.findall(r"^USER (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["goboom"]


def test_each_service_passes_its_own_health_check(stack):
    names = sorted(stack.services.keys() - {"migrate"})
    with ThreadPoolExecutor() as threads:
        passed = dict(zip(names, threads.map(stack.passes_its_check, names), strict=True))
    assert passed == dict.fromkeys(names, True)


def test_the_proxy_gives_https_with_secure_cookies_and_keeps_the_metrics_in(stack, public):
    home = public.get("/")
    assert home.status_code == 200
    assert "max-age=31536000" in home.headers["Strict-Transport-Security"]
    assert "Secure" in home.headers["Set-Cookie"]
    bearer = {"Authorization": f"Bearer {TOKEN}"}
    assert public.get("/metrics", headers=bearer).status_code == 404
    inside = f"http://127.0.0.1:{stack.ports['web1']}/metrics"
    assert httpx.get(inside, headers=bearer, trust_env=False).status_code == 200


def test_a_browser_gets_http_2(stack):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium()).new_page(
            ignore_https_errors=True
        )
        page.goto(stack.url)
        assert page.evaluate("performance.getEntries()[0].nextHopProtocol") == "h2"


def test_forwarded_headers_are_believed_only_from_the_proxy(stack, public):
    claims = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"}
    direct = f"http://127.0.0.1:{stack.ports['web1']}/"

    def asked_from(address):
        transport = httpx.HTTPTransport(local_address=address)
        with httpx.Client(transport=transport, trust_env=False) as client:
            return client.get(direct, headers=claims).status_code

    assert (asked_from("127.0.0.1"), asked_from("127.0.0.2")) == (200, 301)
    public.get("/join/", params={"code": "000000"}, headers=claims)
    with redis.Redis.from_url(stack.redis.url) as counts:
        assert counts.keys("*limit.codes*") == [b"goboom.limit.codes:at:127.0.0.1"]


def test_the_proxy_sends_each_table_to_one_process_and_uses_both(stack, public):
    def asked_of(name):
        return stack.output(name).count('"status": 404')

    chosen = set()
    for number in range(16):
        code, before = sha256(bytes(number)).hexdigest()[:12], asked_of("web1")
        for path in (
            "/tables/{}/",
            "/tables/{}/stream/",
            "/tables/{}/scores/",
            "/api/v1/tables/{}/x",
        ):
            assert public.get(path.format(code)).status_code == 404
        chosen.add(asked_of("web1") - before)
    assert chosen == {0, 4}


def test_nothing_is_lost_to_any_fault(stack):
    with Crowd(stack.url).present() as crowd:
        with Drill(stack, crowd).playing(tables=3, clock=120, rate=8) as drill:
            for fault in faults.of_stack(stack):
                outcome = drill.suffer(fault, 6 if fault.stops_everyone else 1)
                if "Redis" in fault.name:
                    assert {click.status for click in outcome.clicks} <= {200, 409}, fault.name
            for load in loads.of_drill(drill):
                if load.name in ("a flood of pages", "a damaged table"):  # the short ones
                    assert drill.suffer(load, 1).clicks
        assert audit(stack, crowd)
    eventually(lambda: all(stack.healthy(port, "?all") for port in stack.ports.values()))
    for name in ("web1", "web2", "turns", "slow", "beat"):
        logged = stack.output(name)
        assert all(json.loads(line)["level"] for line in logged.splitlines())
        assert not any(secret in logged for secret in (*stack.secrets.values(), TOKEN))
