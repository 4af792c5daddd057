"""`goboom beat`, which runs Celery beat in a process of its own."""

from typing import Any

from goboom_site.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Run Celery beat on Redis. It queues again whatever a worker or Redis has lost."

    def handle(self, *args: Any, **options: Any) -> None:
        self.run_celery("beat")
