"""The site's side of the fair shuffle: sealing a seed before a table's first player adds to it."""

import secrets

from django import forms
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.engine.shuffle import seal_of


class RandomField(forms.RegexField):
    """Filled by a script, so a browser without scripts leaves it empty."""

    def __init__(self, *, required: bool = False) -> None:
        super().__init__(r"\A[0-9a-f]{32}\Z", label=_("Random number"), required=required)


def sealed_seed() -> dict[str, str]:
    """For a page that can make a table: a seal to show, and a ticket that stands for its seed."""
    ticket = secrets.token_hex(16)
    return {"ticket": ticket, "seal": seal_of(_seed_for(ticket))}


def _seed_for(ticket: str) -> str:
    # Derived, so that showing a page stores nothing.
    return salted_hmac("games.luck", ticket, algorithm="sha256").hexdigest()


class ShuffleForm(forms.Form):
    ticket = RandomField()
    luck = RandomField()

    @property
    def seed(self) -> str:
        """Empty, for any new seed, if the browser added nothing and so has nothing to check."""
        ticket, luck = self.cleaned_data["ticket"], self.cleaned_data["luck"]
        return _seed_for(ticket) if ticket and luck else ""
