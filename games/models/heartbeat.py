"""Signs of life from the web processes and the workers."""

from django.db import models


class Heartbeat(models.Model):
    """One row: the last moment at which the site is known to have been taking moves."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)


class Pulse(models.Model):
    """The last time that a worker took a task which beat sent down this queue."""

    queue = models.CharField(max_length=8, primary_key=True)
    at = models.DateTimeField()
    delay = models.FloatField()  # the seconds for which that task waited

    def __str__(self) -> str:
        return self.queue
