"""The base class of `goboom worker` and `goboom beat`."""

import logging

from django.conf import settings
from django.core.management import CommandError

from goboom_site.celery import app
from goboom_site.management.base import PlainCommand
from goboom_site.management.connections import check_redis

log = logging.getLogger(__name__)


class CeleryCommand(PlainCommand):
    """A part of Celery in a process of its own, which can only be reached through Redis."""

    def run_celery(self, *arguments: str) -> None:
        """Check the setting for Redis, and run Celery with these arguments until it stops."""
        if not settings.REDIS_URL:
            raise CommandError("REDIS_URL is not set. Without it 'goboom serve' runs this itself.")
        check_redis()
        logging.captureWarnings(True)
        log.info("%s has started", arguments[0])
        app.start(["--quiet", *arguments])
