"""Print, as JSON, all that a checkout of Go Boom offers to programs.

It runs as a script in that checkout, be it a release or today's, so it imports nothing from the
tests. Standard input holds `sessions` by name, and the `requests` whose fields are to be listed.
Each section maps a thing to facts about it, which `offers.broken` compares.
"""

import ast
import inspect
import io
import json
import os
import pkgutil
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from unittest.mock import patch
from urllib.parse import parse_qsl
from zipfile import ZipFile

import django
from django.conf import settings
from django.core.management import BaseCommand, call_command, get_commands, load_command_class
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.forms import BaseForm
from django.http import QueryDict
from django.test import Client
from django.urls import URLResolver, get_resolver

MODULES = ("games.engine", "games.engine.records", "games.bots", "tournaments.roster")
APPS = ("accounts", "games", "goboom_site", "tournaments")


@contextmanager
def calls_of(kind, *methods):
    """Yield a list that gathers the object and first argument of each call of these methods."""
    calls = []

    def watched(method):
        def call(self, first, *more, **named):
            calls.append((self, first))
            return method(self, first, *more, **named)

        return call

    with ExitStack() as patches:
        for name in methods:
            patches.enter_context(patch.object(kind, name, watched(getattr(kind, name))))
        yield calls


# Python


def names():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            path, thing = f"{module.__name__}.{name}", getattr(module, name)
            yield path, _facts_of(thing)
            if _is_own_class(thing):
                for member in dir(thing):
                    inherited = hasattr(tuple, member) or hasattr(Exception, member)
                    if not (member.startswith("_") or inherited):
                        method = getattr(thing, member)
                        yield f"{path}.{member}", arguments(method) if callable(method) else []


def _is_own_class(thing):
    return inspect.isclass(thing) and thing.__module__.startswith(APPS)


def _facts_of(thing):
    if _is_own_class(thing):
        offered = {name for module in MODULES for name in import_module(module).__all__}
        bases = [one for one in thing.__mro__[1:-1] if one.__module__ == "builtins"]
        bases += [one for one in thing.__mro__[1:] if one.__name__ in offered]
        facts = [f"is a {base.__name__}" for base in bases]
        facts += [f"has {name}" for name in inspect.get_annotations(thing) if name[0] != "_"]
        is_plain_error = issubclass(thing, Exception) and not inspect.isfunction(thing.__init__)
        return facts if is_plain_error else facts + arguments(thing)
    if inspect.isfunction(thing):
        return arguments(thing)
    if isinstance(thing, Mapping | tuple | list):
        return [f"holds {one}" for one in thing]
    # A number is a limit, which may grow.
    return [f"is {thing!r}"] if isinstance(thing, str) else []


def arguments(function):
    """Facts about how a function may be called."""
    facts = []
    for place, one in enumerate(inspect.signature(function).parameters.values()):
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            facts += [f"takes any {one.kind.description} arguments"]
            continue
        if one.kind != one.KEYWORD_ONLY:
            facts += [f"takes {one.name} at {place}"]
        if one.kind != one.POSITIONAL_ONLY:
            facts += [f"takes {one.name}="]
        if one.default is one.empty:
            facts += [f"needs {one.name}"]
        elif isinstance(one.default, str | int | float | tuple | None):
            facts += [f"defaults {one.name} to {one.default!r}"]
    return facts


# The command line


def commands():
    djangos_own = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    for name, app in get_commands().items():
        if app in APPS:
            actions = load_command_class(app, name).create_parser("goboom", name)._actions
            own = [action for action in actions if action.dest not in djangos_own]
            yield f"goboom {name}", list(_flags(own))
    training = [sys.executable, "-m", "games.bots.training", "--help"]
    usage = subprocess.check_output(training, encoding="utf-8")
    yield "python -m games.bots.training", [f"takes {one}" for one in re.findall(r"--\w+", usage)]


def _flags(actions):
    positional = [action for action in actions if not action.option_strings]
    for action in actions:
        for flag in action.option_strings or [f"argument {positional.index(action)}"]:
            yield f"takes {flag}" + {0: " alone", "+": ", repeated"}.get(action.nargs, "")
            yield from (f"takes {flag} as {choice}" for choice in action.choices or ())
            if action.required:
                yield f"needs {flag}"
            elif action.default is not None and action.nargs != 0:
                yield f"defaults {flag} to {action.default}"


def environment(read):
    """The variables that the settings or Compose read, if the manual names them."""
    manual = "".join(page.read_text("utf-8") for page in Path("docs").glob("*.md"))
    composed = re.findall(r"\$\{(\w+)", Path("docker-compose.yml").read_text("utf-8"))
    documented = set(re.findall(r"\b[A-Z_]{4,}\b", manual))
    for where, found in (("goboom", read), ("docker compose", composed)):
        yield where, [f"reads {name}" for name in sorted(documented.intersection(found))]


# HTTP


def routes(patterns=None, start="/", namespace=""):
    for one in get_resolver().url_patterns if patterns is None else patterns:
        route = start + str(one.pattern).removeprefix("^")
        if isinstance(one, URLResolver):
            inner = f"{namespace}{one.namespace}:" if one.namespace else namespace
            yield from routes(one.url_patterns, route, inner)
        else:
            yield route, [f"is named {namespace}{one.name}"] if one.name else []


def fields(sessions, requests):
    """The fields that the view reads for each request, which is `WHO METHOD ADDRESS [BODY]`."""
    client = Client(SERVER_NAME="localhost")
    for request in requests:
        who, method, address, *body = request.split()
        client.cookies.clear()
        if who in sessions:
            client.cookies["sessionid"] = sessions[who]
        with (
            transaction.atomic(),
            patch.object(QueryDict, "appendlist", _append_unwatched),
            calls_of(QueryDict, "__getitem__", "__contains__", "getlist") as lookups,
            calls_of(BaseForm, "__getitem__") as in_forms,
        ):
            if method == "POST":
                data = dict(parse_qsl("".join(body))) | {"csrfmiddlewaretoken": ""}
                sent = client.post(address, data).wsgi_request.POST
            else:
                sent = client.get(address).wsgi_request.GET
            transaction.set_rollback(True)
        read = {name for mapping, name in lookups if mapping is sent} - {"csrfmiddlewaretoken"}
        # A form may be given files, or a copy of what was sent.
        read |= {f.add_prefix(name) for f, name in in_forms if f.is_bound and name in f.fields}
        # The admin's own begin with an underscore, and are Django's to change.
        yield request, [f"reads {name}" for name in sorted(read) if not name.startswith("_")]


def _append_unwatched(query, key, value):
    """Django's own looks the key up, so whatever was sent would pass for read."""
    dict.setdefault(query, key, []).append(value)


def api():
    from ninja.openapi.schema import OpenAPISchema  # which reads the settings as it loads

    details = OpenAPISchema.operation_details

    def with_own_schemas(document, operation):
        # In the whole document, the last of two schemas with one name replaces the first.
        return details(document, operation) | {"schemas": dict(document.schemas)}

    with patch.object(OpenAPISchema, "operation_details", with_own_schemas):
        paths = Client(SERVER_NAME="localhost").get("/api/v1/openapi.json").json()["paths"]
    for path, operations in paths.items():
        for method, operation in operations.items():
            facts, schemas = [f"is named {operation['operationId']}"], operation["schemas"]
            for one in operation["parameters"]:
                facts += [f"takes {one['name']}"] + [f"needs {one['name']}"] * one["required"]
            for key, kind, required in _keys(_schema_of(operation.get("requestBody", {})), schemas):
                facts += [f"takes body{key}: {kind}"] + [f"needs body{key}"] * required
            for status, reply in operation["responses"].items():
                keys = _keys(_schema_of(reply), schemas)
                facts += [f"gives {status}{key}: {kind}" for key, kind, _ in keys]
            yield f"{method.upper()} {path}", facts


def _schema_of(message):
    return message.get("content", {}).get("application/json", {}).get("schema", {})


def _keys(schema, schemas, path="", required=False):
    """Each value's path, type and whether it is required. Schemas' own names do not count."""
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rsplit("/", 1)[1]]
    if "type" in schema:
        yield path, schema["type"], required
    for option in schema.get("anyOf", ()):
        yield from _keys(option, schemas, path, required)
    if "items" in schema:
        yield from _keys(schema["items"], schemas, f"{path}[]")
    for key, inner in schema.get("properties", {}).items():
        yield from _keys(inner, schemas, f"{path}.{key}", key in schema.get("required", ()))


# What is stored by name


def columns():
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            found = connection.introspection.get_table_description(cursor, table)
            yield table, sorted(f"has {column.name}" for column in found)


def backups():
    """The layout of a new backup, which docs/backups.md describes for other programs."""
    with tempfile.TemporaryDirectory() as folder:
        call_command("backup", folder, stdout=io.StringIO())
        with ZipFile(next(Path(folder).iterdir())) as backup:
            manifest = json.loads(backup.read("manifest.json"))
    yield "manifest.json", [f"has {key}" for key in manifest] + [f"is {manifest['format']}"]
    for name, table in manifest["tables"].items():
        yield f"tables/{name}.jsonl", sorted(f"has {column}" for column in table["columns"])


def tasks():
    app = import_module("goboom_site.celery").app
    app.loader.import_default_modules()
    for name, task in app.tasks.items():
        if not name.startswith("celery."):
            queue = app.amqp.router.route({}, name)["queue"].name
            yield name, [f"goes to {queue}", *arguments(task.run)]


def migrations():
    """Each migration, with the project's functions and classes that it names by their path."""
    for (app, name), migration in MigrationLoader(None).disk_migrations.items():
        if app in APPS:
            nodes = list(ast.walk(ast.parse(inspect.getsource(inspect.getmodule(migration)))))
            dotted = {ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)}
            own = [path for path in sorted(dotted) if path.partition(".")[0] in APPS]
            used = [path for path in own if callable(pkgutil.resolve_name(path))]
            yield f"{app}.{name}", [f"uses {path}" for path in used]


def backends():
    """A session names the backend that signed it in, and is void unless that is still listed."""
    for path in settings.AUTHENTICATION_BACKENDS:
        yield path, ["finds a user"] * hasattr(pkgutil.resolve_name(path), "get_user")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "goboom_site.settings"
    with calls_of(type(os.environ), "__getitem__") as lookups:
        django.setup()
    variables = {name for _, name in lookups}
    call_command("migrate", verbosity=0)
    sections = {"environment": environment(variables), "fields": fields(**json.load(sys.stdin))}
    for section in (names, commands, routes, api, columns, backups, tasks, migrations, backends):
        sections[section.__name__] = section()
    offers = {name: {} for name in sections}
    for name, things in sections.items():
        for thing, facts in things:
            offers[name][thing] = list(dict.fromkeys([*offers[name].get(thing, ()), *facts]))
    json.dump(offers, sys.stdout)


if __name__ == "__main__":
    main()
