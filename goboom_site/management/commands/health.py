"""`goboom health`, which says whether each part of the site is well."""

from typing import Any

from django.core.management import CommandError, CommandParser

from goboom_site.management.base import PlainCommand
from goboom_site.monitoring import health


class Command(PlainCommand):
    help = "Say which parts of the site are well, and fail if one is not."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("part", nargs="?", choices=health.PARTS, help="look only at this one")

    def handle(self, *args: Any, part: str | None, **options: Any) -> None:
        parts = {name: well for name, well in health.check_parts().items() if part in (name, None)}
        if unwell := [name for name, well in parts.items() if not well]:
            raise CommandError(f"Not well: {', '.join(unwell)}.")
        self.stdout.write(f"Well: {', '.join(parts)}.")
