"""`goboom worker`, which runs a Celery worker in a process of its own."""

from typing import Any

from django.core.management import CommandParser

from goboom_site.celery import QUEUES
from goboom_site.management.base import whole_number
from goboom_site.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Run a Celery worker on Redis, beside 'goboom serve'."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", choices=QUEUES, help="take only this queue's tasks")
        parser.add_argument("--concurrency", type=whole_number(1, 256), default=2)

    def handle(self, *args: Any, queue: str | None, concurrency: int, **options: Any) -> None:
        self.run_celery(
            "worker",
            f"--queues={queue or ','.join(QUEUES)}",
            f"--hostname={queue or 'all'}@%h",
            f"--concurrency={concurrency}",
            "--without-gossip",
            "--without-heartbeat",
            "--without-mingle",
        )
