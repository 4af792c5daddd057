"""Accounts for people on a roster, each on a card to hand out."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import NAME_LENGTH
from games.tables.refusals import Refusal
from tournaments.clubs.people import enrol, link
from tournaments.models import Club, Person, Role
from tournaments.models.rights import require

MOST_AT_ONCE = 40  # hashing a password is slow
EASY_TO_READ = "abcdefghjkmnpqrstuvwxyz23456789"


class SignInCard(NamedTuple):
    person: Person
    username: str
    password: str


def make_cards(club: Club, actor: Player | None, ids: Sequence[int]) -> list[SignInCard]:
    """Give each of these people a new password, and an account if they have none.

    A child's account is looked after by whoever prints its card. A new card replaces the old.
    """
    require(club, actor, Role.ORGANISER)
    if not 0 < len(ids) <= MOST_AT_ONCE:
        raise Refusal(_("Tick from 1 to %(n)d people for sign-in cards.") % {"n": MOST_AT_ONCE})
    passwords = {pk: "".join(secrets.choice(EASY_TO_READ) for _ in range(10)) for pk in ids}
    hashes = {pk: make_password(password) for pk, password in passwords.items()}
    cards = []
    with transaction.atomic():
        for person in club.people.filter(pk__in=ids).select_for_update():
            player = person.player or _new_account(person, actor)
            if person.player and not person.is_on_card:
                raise Refusal(_("%(name)s has a password of their own.") % {"name": person})
            player.password = person.card_hash = hashes[person.pk]
            player.save()
            player.tokens.all().delete()  # whoever found the old card may have made one
            link(person, player)
            cards.append(SignInCard(person, player.username, passwords[person.pk]))
        enrol(club, *(card.person.player for card in cards if card.person.player))
    return cards


def _new_account(person: Person, organiser: Player | None) -> Player:
    """Return an unsaved account for a person.

    Its profile is private, since nobody has asked this person, and its username says nothing.
    """
    return Player(
        username=Player.objects.unused_username(),
        display_name=person.public_name[:NAME_LENGTH],
        parent=organiser if person.is_child else None,
        parent_is_teacher=person.is_child,
        is_private=True,
    )
