"""`goboom owner`, which prints the link that makes the site's owner."""

from typing import Any

from django.conf import settings
from django.core.management import CommandError

from accounts.signing_in.owner_link import new_owner_link
from goboom_site.management.base import PlainCommand
from goboom_site.management.migrating import migrated


class Command(PlainCommand):
    help = "Print a link that works once, and makes whoever opens it the site's owner."

    def handle(self, *args: Any, **options: Any) -> None:
        with migrated():
            link = new_owner_link()
        if link is None:
            raise CommandError("The site has an owner. 'goboom changepassword NAME' lets them in.")
        self.stdout.write(f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{link}")
