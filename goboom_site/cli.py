"""The `goboom` command."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "goboom_site.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        django.setup()
        if command not in {*get_commands(), "help", "--help", "-h", "version", "--version"}:
            raise CommandError(f"There is no command {command!r}. 'goboom help' lists them.")
        execute_from_command_line(["goboom", *sys.argv[1:]])
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(f"goboom: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
