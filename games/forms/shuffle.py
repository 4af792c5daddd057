"""What a browser adds to the shuffle."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.tables.seeds import seed_for


class RandomField(forms.RegexField):
    """A random number of 32 hexadecimal digits.

    A script fills it, so a browser without scripts leaves it empty.
    """

    def __init__(self, *, required: bool = False) -> None:
        super().__init__(r"\A[0-9a-f]{32}\Z", label=_("Random number"), required=required)


class ShuffleForm(forms.Form):
    """The ticket for the seed whose seal a page showed, and the browser's contribution."""

    ticket = RandomField()
    luck = RandomField()

    @property
    def seed(self) -> str:
        """The seed that the ticket stands for.

        It is empty, for any new seed, if the browser added nothing and so has nothing to check.
        """
        ticket, contribution = self.cleaned_data["ticket"], self.cleaned_data["luck"]
        return seed_for(ticket) if ticket and contribution else ""
