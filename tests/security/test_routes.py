"""Every route, as each kind of visitor, against what `expected` declares."""

import json
import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from accounts.models import Player
from goboom_site.api import api
from tests.security.checks import AS_TEXT, faults_of, html_of
from tests.security.expected import ADMIN, ADMIN_EXCEPTIONS, EXPECTED, WITHOUT_CSRF_TOKEN
from tests.security.policy import DONE, form
from tests.security.walking import ask, outcome_of, routes
from tests.security.world import MARKUP, ROLES

ADMIN_OBJECTS = {"club": "{club_id}", "player": "{pest}", "report": "{report}"}
ADMIN_OBJECTS["clubreport"] = "{club_report}"
ADMIN_PARTS = {
    "<path:content_type_id>/<path:object_id>": "{club_type}/{club_id}",
    r"\(\?P<app_label>.*": "accounts/",
    r"\(\?P<url>.*": "nowhere/",
}


def admin_address(route):
    for part, value in ADMIN_PARTS.items():
        route = re.sub(part, value, route)
    return "/" + re.sub(r"(\w+)/<[^>]+>", lambda at: f"{at[1]}/{ADMIN_OBJECTS[at[1]]}", route)


def admin_rows():
    addresses = [admin_address(route) for route in routes() if route.startswith("admin/")]
    return [form(one, *[ADMIN_EXCEPTIONS.get(one, ADMIN)] * 2) for one in addresses]


SECTIONS = EXPECTED | {"admin": admin_rows()}


def shows_a_name(response):
    if response.get("Content-Type", "").startswith("application/json"):
        return json.dumps(MARKUP).strip('"') in response.getvalue().decode()
    # Past the header, which names whoever is signed in.
    return AS_TEXT in html_of(response).partition("<main")[2]


def test_every_route_is_declared_and_every_declaration_has_its_route(world):
    rows = [row for section in SECTIONS.values() for row in section]
    found = {row.address: resolve(urlsplit(world.fill(row.address)).path).route for row in rows}
    assert set(found.values()) == set(routes())
    # Any address under these resolves, so a row would outlive its route.
    caught = [one for one, route in found.items() if re.search("<path:rest>|<url>", route)]
    assert caught == ["/api/v2/", "/admin/nowhere/"]


def test_the_api_has_no_method_that_the_walk_leaves_out():
    paths = api.get_openapi_schema()["paths"]
    assert {method for path in paths.values() for method in path} == {"get", "post"}


# A hint comes from the bots' own process, and a list is read in another.
@pytest.mark.parametrize(
    "section",
    [
        pytest.param(one, marks=[pytest.mark.process] * (one in ("playing", "clubs", "classes")))
        for one in SECTIONS
    ],
)
def test_each_visitor_gets_what_is_declared_on_a_page_that_is_safe(world, section):
    faults, with_names = [], 0
    for row in SECTIONS[section]:
        for method, expected, data in (("get", row.get, None), ("post", row.post, row.data)):
            for role in ROLES:
                response = ask(world, role, method, row.address, data)
                found = list(faults_of(response))
                if (outcome := outcome_of(response)) != expected[role]:
                    found.append(f"{outcome}, and not {expected[role]}")
                faults += [f"{method.upper()} {row.address} as {role}: {one}" for one in found]
                with_names += shows_a_name(response)
    assert not faults, "\n".join(faults)
    if section == "admin":
        assert with_names == 0, "none of these visitors is staff"
    else:
        assert with_names >= 10, "too few answers hold markup for the walk to have tested it"


@pytest.mark.parametrize("section", [name for name in SECTIONS if name != "api"])
def test_every_page_refuses_a_post_without_its_csrf_token(world, section):
    """The walk above sends the token, and so shows that nothing else is missing here."""
    for row in (row for row in SECTIONS[section] if row.address not in WITHOUT_CSRF_TOKEN):
        role = next((role for role in ROLES if row.post[role] == DONE), "member")
        response = ask(world, role, "post", row.address, row.data, csrf_token=False)
        assert outcome_of(response) == 403, row.address
        assert "403_csrf.html" in [one.name for one in response.templates], row.address


def test_the_api_takes_a_session_cookie_for_nobody(world):
    """It asks for no CSRF token, so another site could use whatever a cookie allowed."""

    def answer(role, method, row):
        data = row.data if method == "post" else None
        response = ask(world, role, method, row.address, data, api_token=False)
        # The page of documentation holds a CSRF token, which is masked anew each time.
        body = b"" if html_of(response) else response.getvalue()
        return response.status_code, response.writes, body

    for row in SECTIONS["api"]:
        for method in ("get", "post"):
            to_nobody = answer("anonymous", method, row)
            assert to_nobody[1] == [], row.address
            for role in ("member", "robot"):
                assert answer(role, method, row) == to_nobody, f"{method} {row.address} as {role}"
    opened = ask(world, "robot", "post", "/api/v1/tables", {"bots": ["tips"]}, csrf_token=False)
    assert outcome_of(opened) == DONE, "with its API token, the same bot does act"


def test_the_admins_pages_are_safe_for_the_sites_owner(world):
    Player.objects.filter(username="owner").update(is_staff=True, is_superuser=True)
    pages = {row.address: ask(world, "owner", "get", row.address) for row in SECTIONS["admin"]}
    faults = [f"{address}: {one}" for address, page in pages.items() for one in faults_of(page)]
    assert not faults, "\n".join(faults)
    assert max(page.status_code for page in pages.values()) < 500
    assert sum(page.status_code == 200 and shows_a_name(page) for page in pages.values()) >= 10
