"""How the site talks to its clients, Redis and SQLite."""

import subprocess
import sys

import httpx
import pytest
import trustme

from tests.rig.services import Redis, eventually, free_port, listening
from tests.rig.site import ROOT, environment, goboom

OFFER = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
CONNECT = """
from goboom_site.celery import app
app.connection_for_write().default_channel.client.ping()
"""


def test_a_post_that_offers_http_2_keeps_its_body(new_site):
    with new_site(production=False) as site, httpx.Client(trust_env=False) as client:
        token = client.get(f"{site.url}/sign-up/", headers=OFFER).cookies["csrftoken"]
        form = {"csrfmiddlewaretoken": token, "username": "Maya"}
        form |= dict.fromkeys(("password1", "password2"), "knave of clubs")
        assert client.post(f"{site.url}/sign-up/", data=form, headers=OFFER).status_code == 302


@pytest.mark.parametrize(
    ("host", "is_known", "error"),
    [
        ("127.0.0.1", True, ""),
        ("127.0.0.1", False, "verify failed"),
        ("other.test", True, "mismatch"),
    ],
)
def test_celery_checks_the_certificate_of_redis(tmp_path, host, is_known, error):
    authority, redis, port = trustme.CA(), Redis(), free_port()
    authority.cert_pem.write_to_path(known := str(tmp_path / "authority.pem"))
    own = str(tmp_path / "redis.pem")
    authority.issue_cert(host).private_key_and_cert_chain_pem.write_to_path(own)
    redis.options += ["--tls-port", str(port), "--tls-auth-clients", "no"]
    redis.options += ["--tls-cert-file", own, "--tls-key-file", own]
    settings = {"REDIS_URL": f"rediss://127.0.0.1:{port}/0"}
    settings |= {"SSL_CERT_FILE": known} if is_known else {}
    with redis.running():
        eventually(lambda: listening(port))
        command, env = [sys.executable, "-c", CONNECT], environment(tmp_path, **settings)
        result = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)
    assert (bool(result.returncode), error in result.stderr) == (bool(error), True), result.stderr


def test_sqlite_waits_for_the_disk_itself_also_on_macos(tmp_path):
    ask = "print(c.cursor().execute('PRAGMA fullfsync').fetchone())"
    result = goboom(tmp_path, "shell", "-v0", "-c", f"from django.db import connection as c; {ask}")
    assert result.stdout == "(1,)\n"
