"""The accounts' Celery tasks."""

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore


# Beat and the broker know a task by its module and name, so both stay as they are.
@shared_task
def forget_expired_sessions() -> None:
    SessionStore.clear_expired()
