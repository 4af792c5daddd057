"""The Celery app. The database owns every deadline; the broker only makes things prompt."""

import logging
import os
import ssl
import time
from typing import Any
from urllib.parse import urlsplit

from celery import Celery, Task
from celery.signals import before_task_publish, celeryd_init, setup_logging, task_prerun
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from django.conf import settings
from django.db import close_old_connections
from kombu import Queue

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "goboom_site.settings")

log = logging.getLogger(__name__)

SWEEP_SECONDS, PULSE_SECONDS = 2, 5
QUEUES = ("turns", "slow")

app = Celery("goboom")
app.conf.update(
    task_queues=[Queue(name, routing_key=name) for name in QUEUES],
    imports=[
        f"games.tasks.{name}"
        for name in ("daily", "housekeeping", "reminders", "reviews", "settling", "turns")
    ],
    include=["games.exercises.stock"],
    task_default_queue="slow",
    task_routes={"games.tasks.*": {"queue": "turns"}},
    task_ignore_result=True,
    task_publish_retry=False,
    worker_timer_precision=0.05,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # or it warns at each loss
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_consumer="goboom_site.celery:PromptConsumer",
    CELERY_DB_REUSE_MAX=10**9,  # or each task would connect afresh; see `check_the_connection`
    # Kept in memory: every entry is safe to run again, and beat then needs no file.
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        **{
            f"pulse-{queue}": {
                "task": "goboom_site.tasks.pulse",
                "schedule": PULSE_SECONDS,
                "args": [queue],
                "options": {"queue": queue, "expires": 60},
            }
            for queue in QUEUES
        },
        "sweep": {
            "task": "games.tasks.sweep",
            "schedule": SWEEP_SECONDS,
            "options": {"expires": 5 * SWEEP_SECONDS},
        },
        "events": {
            "task": "tournaments.tasks.sweep",
            "schedule": SWEEP_SECONDS,
            "options": {"expires": SWEEP_SECONDS},
        },
        "settle": {
            "task": "games.settling.settle_the_rest",
            "schedule": 5,
            "options": {"expires": 5},
        },
        "review": {
            "task": "games.reviews.review_next_round",
            "schedule": 5,
            "options": {"expires": 5},
        },
        "free-seats": {
            "task": "games.housekeeping.free_deserted_seats",
            "schedule": 15,
            "options": {"expires": 15},
        },
        "stale-totals": {
            "task": "games.housekeeping.refresh_stale_totals",
            "schedule": 5,
            "options": {"expires": 5},
        },
        "trophies": {
            "task": "games.housekeeping.catch_up_on_trophies",
            "schedule": 5,
            "options": {"expires": 5},
        },
        "deliver-news": {
            "task": "accounts.tasks.deliver_news",
            "schedule": 3,
            "options": {"expires": 3},
        },
        "remind-players": {
            "task": "games.reminders.remind",
            "schedule": 30,
            "options": {"expires": 30},
        },
        "remind-entrants": {
            "task": "tournaments.tasks.remind",
            "schedule": 15,
            "options": {"expires": 15},
        },
        "daily": {"task": "games.daily.catch_up", "schedule": 30, "options": {"expires": 30}},
        "puzzles": {
            "task": "games.puzzles.keep_stocked",
            "schedule": 60,
            "options": {"expires": 60},
        },
        "tidy-inboxes": {"task": "accounts.tasks.tidy_inboxes", "schedule": 60 * 60},
        "tidy": {"task": "games.housekeeping.tidy_up", "schedule": 10 * 60},
        "rivals": {"task": "games.housekeeping.keep_totals_for_rivals", "schedule": 60 * 60},
        "tell-of-dates": {
            "task": "tournaments.tasks.tell_of_dates",
            "schedule": 60,
            "options": {"expires": 60},
        },
        # Often, since a club's laptop may never be on for an hour.
        "make-dates": {"task": "tournaments.tasks.make_dates", "schedule": 5 * 60},
        "forget-uploads": {"task": "tournaments.tasks.forget_uploads", "schedule": 60 * 60},
        "forget-sessions": {"task": "accounts.tasks.forget_expired_sessions", "schedule": 60 * 60},
    },
)
if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        # Left to itself, Celery would believe any certificate.
        broker_use_ssl=urlsplit(settings.REDIS_URL).scheme == "rediss"
        and {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True},
        # By default a frozen Redis holds up the request that sends a task for a minute.
        broker_transport_options={
            "max_retries": 0,
            "socket_timeout": 0.2,
            "socket_connect_timeout": 0.2,
        },
    )
else:
    app.conf.update(
        broker_url="memory://localhost",
        # The memory transport is polled, and would otherwise take up to a second to notice a task.
        broker_transport_options={"polling_interval": 0.02},
        worker_prefetch_multiplier=0,
    )
app.autodiscover_tasks()


@celeryd_init.connect
def become_a_separate_worker(**kwargs: Any) -> None:
    """Set the broker's options for a worker in a process of its own."""
    # A worker has to wait on Redis, so the senders' short timeouts do not suit it.
    app.conf.broker_transport_options = {"ack_emulation": False}


@before_task_publish.connect
def note_the_time(headers: dict[str, Any], **kwargs: Any) -> None:
    """Stamp a task as it is sent, so that `pulse` can tell how long it waited."""
    headers["sent_at"] = time.time()


@task_prerun.connect
def check_the_connection(sender: "Task[Any, Any]", **kwargs: Any) -> None:
    """Drop a dead database connection before a task runs."""
    if not sender.request.is_eager:
        close_old_connections()


@setup_logging.connect
def keep_djangos_logging(**kwargs: Any) -> None:
    """Leave logging as Django set it up.

    Celery sets up none of its own while anything listens to this.
    """


class PromptConsumer(Consumer):
    """A worker's consumer that outlives Redis, and is back within a second of it."""

    def connect(self) -> Any:
        # The sweeps queue again whatever a worker held. Trying to hand it back to a Redis that has
        # just gone would kill the worker.
        connection: Any = super().connect()
        connection.default_channel.do_restore = False
        return connection

    def ensure_connected(self, conn: Any) -> Any:
        # Celery's own waits grow to half a minute, and the bots would stand still for as long.
        def report(error: Exception, interval: float) -> None:
            log.warning("Waiting for Redis: %s", error)

        self.first_connection_attempt = False
        return conn.ensure_connection(
            report, interval_start=1, interval_step=0, interval_max=1, callback=maybe_shutdown
        )
