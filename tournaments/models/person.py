"""People on a club's roster, who need no account."""

import re
from collections import Counter
from collections.abc import Sequence

from django.db import models, transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, shown_name_key
from accounts.models.name_keys import NameKeyField, NameKeyModel, NameKeyQuerySet
from accounts.names import NAME_LENGTH, fold_name, validate_name
from games.tables.refusals import Refusal
from tournaments.models.club import Club
from tournaments.roster.groups import GROUP_LENGTH

MOST_PEOPLE = 10_000


def numbered(name: str, number: int) -> str:
    """Return the name of the first, second or later who has it: "Mia", "Mia (2)"."""
    return f"{name} ({number})" if number > 1 else name


def without_number(name: str) -> str:
    return re.sub(r" \([0-9]+\)$", "", name) if name.endswith(")") else name


def first_name(name: str) -> str:
    """Return the first name, which may come after a comma."""
    return (name.rpartition(",")[2].split() or [name])[0]


def with_initial(name: str) -> str:
    """Return "Mia R" for "Mia Roe" or "Roe, Mia", and nothing if there is no surname."""
    first = first_name(name)
    surname = name.rpartition(",")[0] or name.removeprefix(first)
    initial = next(filter(str.isalpha, surname), "")
    return initial and f"{first} {initial}"


class PersonQuerySet(NameKeyQuerySet["Person"]):
    def named(self, name: str) -> "PersonQuerySet":
        """Return those whose name is like this one."""
        return self.filter(name_key=fold_name(name))

    @transaction.atomic
    def add_to_roster(self, club: Club, new: Sequence["Person"]) -> list["Person"]:
        """Save new people on a club's roster, and return them.

        Those with like names are numbered, so that they stay apart from event to event. The
        members count too, so that a newcomer takes no member's name from them.
        """
        known = list(club.lock().people.values_list("name_key", "twin", "player").order_by("twin"))
        if len(known) + len(new) > MOST_PEOPLE:
            raise Refusal(gettext("A club can hold %(n)d people by name.") % {"n": MOST_PEOPLE})
        on_roster = {player for *_name, player in known} | {person.player_id for person in new}
        members = club.members.values_list("player", shown_name_key("player__"))
        namesakes = Counter(key for key, *_rest in known)
        namesakes.update(key for player, key in members if player not in on_roster)
        last = Counter({key: twin for key, twin, _player in known}) | namesakes
        for person in new:
            key = fold_name(person.name)
            last[key] += 1
            person.club, person.twin = club, last[key]
        return self.bulk_create(new)


class Person(NameKeyModel):
    """Somebody on a club's roster by name, from event to event. An account can come later."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="people")
    name = models.CharField(_("Name"), max_length=NAME_LENGTH, validators=[validate_name])
    name_key = NameKeyField()
    twin = models.PositiveSmallIntegerField(default=1)  # 2 for the second with a name like this
    email = models.EmailField(_("E-mail (optional)"), blank=True)
    is_child = models.BooleanField(_("A child"), default=False)
    nickname = models.CharField(
        _("A child's nickname (optional)"),
        max_length=NAME_LENGTH,
        blank=True,
        validators=[validate_name],
    )
    group = models.CharField(
        _("Group (optional)"),
        max_length=GROUP_LENGTH,
        blank=True,
        db_default="",
        default="",
        validators=[validate_name],
    )
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # The password's hash, if it came from a sign-in card. Only then may a new card replace it.
    card_hash = models.CharField(max_length=128, blank=True)

    objects = PersonQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["club", "name", "twin"], name="namesakes_are_numbered")
        ]

    def __str__(self) -> str:
        return numbered(self.name, self.twin)

    @property
    def public_name(self) -> str:
        """The name for screens and lists: for a child their nickname, or else their first name."""
        if not self.is_child:
            return str(self)
        return self.nickname or numbered(first_name(self.name), self.twin)

    @property
    def is_on_card(self) -> bool:
        """Whether their account is the club's making, and they have not made it their own."""
        return self.player is not None and self.player.password == self.card_hash

    @property
    def can_have_card(self) -> bool:
        """Whether the club may make them a card. It would lock out a parent who has come since."""
        return self.player is None or (self.is_on_card and not self.player.second_guardian_id)

    def is_anothers_pupil(self, organiser: Player | None) -> bool:
        """Return whether their card is of a child whom this organiser does not look after."""
        guardians = self.player.guardian_ids if self.player and self.is_on_card else []
        return bool(guardians) and not (organiser and organiser.pk in guardians)
