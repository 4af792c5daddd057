from django.db import models


class Heartbeat(models.Model):
    """One row: the last moment at which the site is known to have been taking moves."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)
