"""The stored hash of the link that makes the site's owner."""

from django.db import models


class OwnerLink(models.Model):
    """The link that makes the site's first owner. Using it deletes it."""

    token_hash = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Owner link {self.pk}"
