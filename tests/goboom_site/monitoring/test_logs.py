import json
import logging
from io import StringIO

import pytest
from celery import shared_task
from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, OperationalError, connection
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from accounts.signing_in.tokens import new_token
from games.models import Round
from games.tables import play
from goboom_site.monitoring.logs import JsonFormatter, PlainFormatter
from tests.conftest import PASSWORD
from tests.games.setups import table


@pytest.fixture
def written(caplog):
    """Gives what has been logged in both styles, and the JSON lines as read."""
    caplog.set_level(logging.INFO, "goboom_site")
    handlers = [logging.StreamHandler(StringIO()) for _ in range(2)]
    for handler, style in zip(handlers, (JsonFormatter, PlainFormatter), strict=True):
        handler.setFormatter(style())
        logging.root.addHandler(handler)

    def read():
        structured, plain = (handler.stream.getvalue() for handler in handlers)
        return structured + plain, [json.loads(line) for line in structured.splitlines()]

    yield read
    for handler in handlers:
        logging.root.removeHandler(handler)


@pytest.fixture
def browser(ann):
    client = Client(raise_request_exception=False)
    client.post("/sign-in/", {"username": "ann", "password": PASSWORD})
    ann.refresh_from_db()
    return client


@pytest.fixture
def match(ann, ben):
    return table(ann, ben)


@pytest.fixture
def secrets(ann, browser, match):
    dealt, hand = match.rounds.get(), match.state.hands[0]
    return {
        "password": PASSWORD,
        "hash": ann.password,
        "token": new_token(ann, "test"),
        "reset": default_token_generator.make_token(ann),
        "session": browser.session.session_key,
        "code": match.code,
        "seed": match.seed,
        "pack": dealt.pack[:14],  # PostgreSQL quotes only the start of a long value
        "hand": " ".join(hand),
        "card": repr(hand[0]),
    }


def leaks(secrets, text):
    return [name for name, secret in secrets.items() if secret in text]


def test_each_request_is_a_line_with_its_route_and_not_its_path(written, secrets, browser, ann):
    user = urlsafe_base64_encode(str(ann.pk).encode())
    reset, move = f"/new-password/{user}/{secrets['reset']}/", f"/tables/{secrets['code']}/move/"
    browser.get(reset)
    Client(enforce_csrf_checks=True).post(reset)
    browser.get("/api/v1/me", headers={"Authorization": f"Bearer {secrets['token']}"})
    browser.get(f"/nowhere/{PASSWORD}?password={PASSWORD}")
    browser.get("/healthz")
    browser.post(move, {"move": secrets["hand"][:2], "version": 1})
    text, lines = written()
    assert not leaks(secrets | {"reset link": f"/{user}/"}, text)
    assert [
        (line["route"], line["status"], "address" in line) for line in lines if "ms" in line
    ] == [
        ("/sign-in/", 302, False),
        ("/new-password/<slug:uidb64>/<slug:token>/", 302, False),
        ("/new-password/<slug:uidb64>/<slug:token>/", 403, True),
        ("/api/v1/me", 200, False),
        ("other", 404, True),
        ("/tables/<slug:code>/move/", 409, True),
    ]


def plainly(quoted):
    raise ValueError(quoted)


def as_a_cause(quoted):
    raise RuntimeError from KeyError(quoted)


def in_a_group(quoted):
    raise ExceptionGroup("several", [ValueError(quoted)])


def in_a_row(quoted):
    raise IntegrityError(f"violates a constraint\nDETAIL:  Failing row contains (a\nb, {quoted}).")


def in_a_deadlock(quoted):
    raise OperationalError(f"deadlock detected\nDETAIL:  Process 1 waits.\nProcess 2: {quoted}")


@pytest.mark.parametrize(
    ("fail", "told"),
    [
        (plainly, "in plainly"),
        (as_a_cause, "KeyError"),
        (in_a_group, "ValueError"),
        (in_a_row, "IntegrityError: violates a constraint"),
        (in_a_deadlock, "deadlock detected"),
    ],
)
def test_an_error_is_told_without_what_it_quotes(
    written, secrets, browser, monkeypatch, fail, told
):
    monkeypatch.setattr(play, "make_move", lambda *args, **kwargs: fail(secrets))
    move = {"move": "draw", "version": 1}
    assert browser.post(f"/tables/{secrets['code']}/move/", move).status_code >= 500
    text, lines = written()
    assert not leaks(secrets, text)
    assert told in str(lines)


def test_the_databases_own_error_about_a_row_shows_no_pack(written, secrets):
    try:
        connection.cursor().execute(f"UPDATE {Round._meta.db_table} SET dealer = NULL")
    except IntegrityError as error:
        logging.getLogger("games").exception("Could not: %s", error)
    text, lines = written()
    assert not leaks(secrets, text)
    assert "dealer" in lines[-1]["error"].splitlines()[-1]


def test_a_task_that_fails_is_named_without_what_its_error_quotes(written, secrets):
    shared_task(plainly).apply([secrets])
    text, lines = written()
    assert not leaks(secrets, text)
    assert "plainly" in lines[-1]["message"]
    assert "in plainly" in lines[-1]["error"]


def test_a_librarys_message_is_searched_for_whatever_has_a_known_shape(written, secrets):
    del secrets["password"], secrets["hash"]
    secrets |= {"session": "zy" * 16, "address": "hunter2"}
    logging.getLogger("library").warning("%s", secrets | {"address": "redis://:hunter2@host/0"})
    assert not leaks(secrets, written()[0])
