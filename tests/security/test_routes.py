"""Every route, as each kind of visitor, against what `expected` declares."""

import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from accounts.models import Player
from goboom_site.api import api
from tests.security.checks import AS_TEXT, faults_of, html_of
from tests.security.expected import ADMIN, ADMIN_EXCEPTIONS, EXPECTED
from tests.security.policy import form
from tests.security.walking import ask, outcome_of, routes
from tests.security.world import ROLES

ADMIN_OBJECTS = {"club": "{club_id}", "player": "{pest}", "report": "{report}"}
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


@pytest.mark.parametrize("section", SECTIONS)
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
                # Past the header, which names whoever is signed in.
                with_names += AS_TEXT in html_of(response).partition("<main")[2]
    assert not faults, "\n".join(faults)
    assert with_names >= (0 if section in ("api", "admin") else 10)


def test_the_admins_pages_are_safe_for_the_sites_owner(world):
    Player.objects.filter(username="owner").update(is_staff=True, is_superuser=True)
    pages = {row.address: ask(world, "owner", "get", row.address) for row in SECTIONS["admin"]}
    faults = [f"{address}: {one}" for address, page in pages.items() for one in faults_of(page)]
    assert not faults, "\n".join(faults)
    assert max(page.status_code for page in pages.values()) < 500
    assert (
        sum(page.status_code == 200 and AS_TEXT in html_of(page) for page in pages.values()) >= 10
    )
