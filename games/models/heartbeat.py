"""Signs of life from the web processes and the workers."""

from django.db import models


class Heartbeat(models.Model):
    """One row: the last moment at which the site is known to have been taking moves."""

    at = models.DateTimeField()
    # The latest outage.
    down_at = models.DateTimeField(null=True)
    back_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.at)


class WebProcess(models.Model):
    """A running web process: when it was last heard from, and last known to be taking moves."""

    key = models.CharField(max_length=16, primary_key=True)
    seen_at = models.DateTimeField()
    served_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key


class Pulse(models.Model):
    """The last time that a worker took a task which beat sent down this queue."""

    queue = models.CharField(max_length=8, primary_key=True)
    at = models.DateTimeField()
    delay = models.FloatField()  # the seconds for which that task waited

    def __str__(self) -> str:
        return self.queue
