"""Schemathesis sends the API what its description allows, and what it does not.

SCHEMA_EXAMPLES=100 makes a longer search.
"""

import os
from collections import Counter
from dataclasses import fields

import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from games.engine.rules import Rules

EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", 4))
OPTIONS = [field.name for field in fields(Rules)]
# Made-up names all end in 404, so these take their place in most requests. The first of each works.
REAL = {
    "/tables/{code}/sit": ["{public}", "{waiting}", "{playing}", "{called}", "{scored}"],
    "/tables/{code}": ["{robots}", "{waiting}", "{playing}", "{finished}", "{scored}"],
    "/matches/{code}": ["{rated}", "{finished}", "{scored}", "{playing}"],
    "/events/{code}": ["{shown}", "{running}", "{night}"],
    "/clubs/{code}": ["{club}", "{open_club}"],
    "/players/{username}": ["member", "robot", "child", "RIVAL"],
}


@pytest.fixture(scope="module")
def schema(built_world):
    # As Django's own test client does: closing the connection would lose the test's transaction.
    ends = (signals.request_started, signals.request_finished)
    for signal in ends:
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    for signal in ends:
        signal.connect(close_old_connections)


def with_real_names(world, case, choice):
    for start, names in REAL.items():
        if case.path.startswith(f"/api/v1{start}") and choice < len(names):
            (parameter,) = case.path_parameters
            case.path_parameters[parameter] = world.fill(names[choice])
            break
    if choice % 2 == 0:
        real = {"opponent": "rival", "before": "{rated}", "club": "{open_club}"}
        for name in real.keys() & (case.query or {}).keys():
            case.query[name] = world.fill(real[name])
        if isinstance(case.body, dict) and "move" in case.body:
            case.body["version"] = world.names["robots_version"]
            case.body["move"] = "5D" if choice == 0 else case.body["move"]
    if choice == 0 and case.operation.label == "POST /api/v1/tables":
        case.body = {"bots": ["tips"]}  # a few made-up tables may all be impossible
    if isinstance(case.body, dict) and isinstance(rules := case.body.get("rules"), dict):
        case.body["rules"] = dict(zip(OPTIONS[choice * 2 :], rules.values(), strict=False))


def statuses_from(world, operation):
    statuses = Counter()
    cases = st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.integers(0, 6))
    def send(case, choice):
        with_real_names(world, case, choice)
        own = {k: v for k, v in (case.headers or {}).items() if k.lower() != "authorization"}
        tokens = [{"Authorization": f"Bearer {world.tokens[name]}"} for name in ("robot", "member")]
        # With no token, a bot's, a person's, and any that Schemathesis made up.
        for headers in [
            own,
            *(own | token for token in tokens),
            *([case.headers] if case.headers else []),
        ]:
            case.headers = headers
            with transaction.atomic():
                response = case.call()
                transaction.set_rollback(True)
            case.validate_response(response, checks=[not_a_server_error])
            statuses[response.status_code] += 1

    send()
    return statuses


def test_no_request_to_the_api_ends_in_a_server_error(world, schema):
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) > 20
    statuses = {one.label: statuses_from(world, one) for one in operations}
    # Or it would have tried nothing but the refusals.
    assert [label for label, seen in statuses.items() if not seen[200]] == []
