"""Lists the site's routes, and makes requests that leave nothing behind."""

import re
from functools import cache

from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from tests.security.policy import DONE, REDIRECT, SIGN_IN

WRITE = re.compile(r'(INSERT|UPDATE|DELETE)\b[^"]*"(\w+)"')
CSRF_TOKEN = "x" * 32


def routes(patterns=None, start=""):
    """Yield the pattern of every route of the site."""
    for one in get_resolver().url_patterns if patterns is None else patterns:
        # Joined as `ResolverMatch.route` is.
        route = start + str(one.pattern).removeprefix("^" if start else "")
        if isinstance(one, URLResolver):
            yield from routes(one.url_patterns, route)
        else:
            yield route


class Writes(list):
    """Watches a connection, and keeps the changes that matter and were not rolled back."""

    def __init__(self):
        self.savepoints = {}

    def __call__(self, execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith("SAVEPOINT"):
            self.savepoints[sql.split()[-1]] = len(self)
        elif sql.startswith("ROLLBACK TO"):
            del self[self.savepoints[sql.split()[-1]] :]
        elif (write := WRITE.match(sql)) and not _is_bookkeeping(sql, params):
            # SQLite counts an insert's rows only once they have been fetched.
            self += [" ".join(write.groups())] * bool(
                write[1] == "INSERT" or context["cursor"].rowcount
            )
        return result


def _is_bookkeeping(sql, params):
    new_guest = sql.startswith('INSERT INTO "accounts_player"') and "'guest:" in repr(params)
    return new_guest or '"django_session"' in sql or 'SET "used_on"' in sql


@cache
def _client():
    """Return the one client, since each new one loads the middleware."""
    return Client(enforce_csrf_checks=True, raise_request_exception=False)


def ask(world, role, method, address, data=None, *, csrf_token=True, api_token=True, **headers):
    """Make a request as `role`, and undo it. The response's `writes` are those it would have kept.

    The role's cookies always go along, as they would if another site had made the request.
    """
    client, how = _client(), {}
    client.cookies.clear()
    client.cookies[settings.CSRF_COOKIE_NAME] = CSRF_TOKEN
    if csrf_token:
        headers["X-CSRFToken"] = CSRF_TOKEN
    if role in world.cookies:
        client.cookies[settings.SESSION_COOKIE_NAME] = world.cookies[role]
    if address.startswith("/api/"):
        how = {"content_type": "application/json"} if method == "post" else {}
        if api_token and role in world.tokens:
            headers["Authorization"] = f"Bearer {world.tokens[role]}"
    with transaction.atomic():
        with connection.execute_wrapper(writes := Writes()):
            send = getattr(client, method)
            response = send(world.fill(address), world.fill(data, role), headers=headers, **how)
            if response.streaming:  # a download does its work as it is read
                response.streaming_content = [response.getvalue()]
        transaction.set_rollback(True)
    response.writes = writes
    return response


def outcome_of(response):
    """Return what came of a request, in the words of `policy`."""
    status, onward = response.status_code, response.get("Location", "")
    to_sign_in = onward.startswith(("/sign-in/", "/admin/login/"))
    if response.writes:
        refused = status >= 400 or to_sign_in
        return f"{status}, yet {', '.join(response.writes)}" if refused else DONE
    return SIGN_IN if to_sign_in else REDIRECT if status == 302 else status
