from contextlib import contextmanager
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from accounts.limits import redis_link
from games.models import Pulse
from goboom_site.monitoring import health
from tests.conftest import PASSWORD
from tests.rig.pages import Page
from tests.rig.services import free_port

WELL = dict.fromkeys(health.PARTS, True)


@pytest.fixture(autouse=True)
def pulses(db):
    # Ahead, so that they stay fresh however slow the test is.
    for queue in ("turns", "slow"):
        Pulse.objects.create(queue=queue, at=timezone.now() + timedelta(hours=1), delay=0)


@contextmanager
def no_database(error=OperationalError):
    def refuse(*query):
        raise error("connection refused")

    with connection.execute_wrapper(refuse):
        yield


def run(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return output.getvalue().strip()


def statuses(client):
    return client.get("/healthz").status_code, client.get("/healthz?all").status_code


def test_a_site_that_is_well_says_so(client):
    assert (client.get("/healthz").json(), statuses(client)) == (WELL, (200, 200))
    assert run("health") == "Well: database, broker, turns, slow."


@pytest.mark.parametrize(("silent", "other"), [("turns", "slow"), ("slow", "turns")])
def test_a_silent_queue_is_unwell_but_the_site_still_takes_visitors(client, silent, other):
    Pulse.objects.filter(queue=silent).update(at=timezone.now() - health.SILENCE)
    assert (client.get("/healthz").json(), statuses(client)) == (WELL | {silent: False}, (200, 503))
    for arguments in ([], [silent]):
        with pytest.raises(CommandError, match=f"Not well: {silent}.$"):
            run("health", *arguments)
    assert run("health", other) == f"Well: {other}."


def test_a_broker_that_does_not_answer_is_unwell(client, settings, monkeypatch):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    monkeypatch.setattr(redis_link, "client", redis_link.client.__wrapped__)
    monkeypatch.setattr(redis_link, "_resting_until", 0.0)
    assert client.get("/healthz").json() == WELL | {"broker": False}
    assert statuses(client) == (200, 503)


@pytest.mark.parametrize("error", [OperationalError, InterfaceError])
def test_without_its_database_the_site_is_unwell_and_polls_fill_no_log(client, caplog, error):
    with no_database(error):
        assert statuses(client) == (503, 503)
        assert client.get("/healthz").json()["database"] is False
        with pytest.raises(CommandError, match="Not well: database"):
            run("health")
    assert not caplog.records


def test_without_its_database_a_web_process_still_tells_the_proxy_to_send_people_to_it(client):
    with no_database():
        assert client.get("/healthz?alive").status_code == 200


def test_without_its_database_a_page_and_the_api_say_when_to_come_back(client, ann):
    client.force_login(ann)
    with no_database():
        page, reply = client.get("/"), client.get("/api/v1/players")
    assert {(one.status_code, one["Retry-After"]) for one in (page, reply)} == {(503, "5")}
    assert "Your games are saved" in reply.json()["detail"] in Page(page).text


def test_a_monitor_may_ask_a_process_by_any_address_and_gets_no_other_page(client, settings):
    settings.METRICS_TOKEN = "token"
    headers = {"Host": "web1:8000", "Authorization": "Bearer token"}
    answers = [client.get(path, headers=headers) for path in ("/healthz", "/metrics", "/rules/")]
    assert [answer.status_code for answer in answers] == [200, 200, 400]


@pytest.mark.django_db(transaction=True)  # the command closes its connection
def test_the_owner_command_prints_a_link_until_there_is_an_owner(client, settings):
    settings.PUBLIC_URL = "https://cards.example.org"
    origin, path = run("owner").split("/owner/")
    assert origin == settings.PUBLIC_URL
    form = {"username": "maya", "password1": PASSWORD, "password2": PASSWORD}
    client.post(f"/owner/{path}", form)
    assert client.get("/backup/").status_code == 200
    with pytest.raises(CommandError, match="has an owner"):
        run("owner")
