"""Accounts for people on a roster, each on a card to hand out."""

import re
import secrets
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.contrib.auth.hashers import identify_hasher, make_password
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import NAME_LENGTH
from accounts.signing_in import card_keys
from games.tables.refusals import Refusal, StaleRequest
from tournaments.clubs import groups
from tournaments.clubs.people import enrol, link
from tournaments.models import Club, Person, Role
from tournaments.models.rights import require

MOST_TICKED = 200
MOST_AT_ONCE = 40  # hashing a password is slow
EASY_TO_READ = "abcdefghjkmnpqrstuvwxyz23456789"
SHOWN_FOR = 60 * 60 * 1000  # milliseconds

# When, chance, and whose sheet. With much more, Argon2's hash would not fit its column.
_SALT = re.compile(r"([0-9a-f]{11})([0-9a-f]{10})([0-9a-f]{10})")


class SignInCard(NamedTuple):
    person: Person
    username: str
    password: str
    path: str  # for its QR code


class Chosen(NamedTuple):
    """The people who were ticked, by what a sheet has for them. Each list is by name."""

    cards: list[SignInCard]
    earlier: list[Person]  # who had their card on this sheet, which can no longer show it
    waiting: list[Person]  # who can have a card, but have had none on this sheet
    skipped: list[Person]  # who have a password of their own
    with_parents: list[Person]  # whom a parent has taken over from the teacher
    of_colleagues: list[Person]  # whom another organiser looks after

    @property
    def to_replace(self) -> list[Person]:
        """Those of the next to get a card whose present one would stop working."""
        return [one for one in self.waiting[:MOST_AT_ONCE] if one.player]

    @property
    def reasons(self) -> dict[str, str]:
        """Sentences that name those who get no card, each under an id for the page."""
        kinds = {
            "skipped": (
                self.skipped,
                _("No card is made for somebody with a password of their own: %(names)s."),
            ),
            "with-parents": (
                self.with_parents,
                _("No card is made for a child whom a parent now looks after: %(names)s."),
            ),
            "of-colleagues": (
                self.of_colleagues,
                _("Only a child's own teacher can replace its card: %(names)s."),
            ),
        }
        return {
            kind: words % {"names": ", ".join(map(str, people))}
            for kind, (people, words) in kinds.items()
            if people
        }


def now() -> int:
    """Return the time as a sheet counts it, in milliseconds."""
    return int(timezone.now().timestamp() * 1000)


class Sheet:
    """The cards that one browser has made lately, which it can therefore show again.

    No password is stored. Each is worked out from the site's secret key, a `key` that only the
    browser can give, and the salt of its own hash. The salt also says when it was made, and
    with which key.
    """

    def __init__(self, key: str | None = None, since: int = 0, done: Collection[int] = ()) -> None:
        self._key = key or secrets.token_hex()
        self.since = min(since, now())  # a card from before this is to be replaced
        self.done = frozenset(done)  # the people whose cards stay, however old they are

    def new_salt(self) -> str:
        start = f"{now():011x}{secrets.token_hex(5)}"
        return start + self._mark(start)

    def password(self, salt: str) -> str:
        number, size = int(self._sign("password", salt), 16), len(EASY_TO_READ)
        return "".join(EASY_TO_READ[number // size**place % size] for place in range(10))

    def secret(self, salt: str) -> str:
        """Return the 128 bits that a card's QR code signs in with."""
        return self._sign("secret", salt)[:32]

    def card_of(self, person: Person) -> SignInCard | None:
        """Return a person's card, if it is on this sheet and still works."""
        if not (person.player and person.card_hash and person.is_on_card):
            return None
        salt = identify_hasher(person.card_hash).decode(person.card_hash)["salt"]
        parts = _SALT.fullmatch(salt)
        if not parts or parts[3] != self._mark(parts[1] + parts[2]):
            return None
        if int(parts[1], 16) < max(self.since, now() - SHOWN_FOR):
            return None
        if not hasattr(person.player, "card_key"):  # made just before an upgrade
            return None
        path = card_keys.path_with(self.secret(salt))
        return SignInCard(person, person.player.username, self.password(salt), path)

    def _mark(self, start: str) -> str:
        return self._sign("mark", start)[:10]

    def _sign(self, purpose: str, text: str) -> str:
        return salted_hmac(
            f"cards.{purpose}", f"{self._key} {text}", algorithm="sha256"
        ).hexdigest()


def sort_out(club: Club, actor: Player | None, ids: Sequence[int], sheet: Sheet) -> Chosen:
    """Return what a sheet has for each of these people."""
    if len(ids) > MOST_TICKED:
        raise _wrong_number()
    chosen = Chosen([], [], [], [], [], [])
    ticked = club.people.filter(pk__in=ids).select_related("player__card_key")
    for person in ticked.order_by("name_key", "twin", "pk"):
        if not person.can_have_card:
            (chosen.with_parents if person.is_on_card else chosen.skipped).append(person)
        elif person.is_anothers_pupil(actor):
            chosen.of_colleagues.append(person)
        elif card := sheet.card_of(person):
            chosen.cards.append(card)
        else:
            (chosen.earlier if person.pk in sheet.done else chosen.waiting).append(person)
    return chosen


def make_cards(
    club: Club, actor: Player | None, ids: Sequence[int], sheet: Sheet | None = None
) -> list[SignInCard]:
    """Give the next of these people a card on a sheet, and return all their cards that it has.

    Each gets a new password, which replaces an older card's, and an account if they have none.
    A child's account is looked after by whoever prints its first card, and nobody else may make
    another, since a card signs in as the child.
    """
    require(club, actor, Role.ORGANISER)
    if not ids:
        raise _wrong_number()
    sheet = sheet or Sheet()
    waiting = sort_out(club, actor, ids, sheet).waiting[:MOST_AT_ONCE]
    salts = {one.pk: sheet.new_salt() for one in waiting}
    hashes = {pk: make_password(sheet.password(salt), salt) for pk, salt in salts.items()}
    with transaction.atomic():
        _lock(club, hashes)
        players = []
        # While those were hashed, a parent may have come, or the first of two presses made cards.
        for person in sort_out(club, actor, [*hashes], sheet).waiting:
            players.append(player := person.player or _new_account(person, actor))
            player.password = person.card_hash = hashes[person.pk]
            player.seen_at = None  # the new password ends every session
            player.save()
            player.tokens.all().delete()  # whoever found the old card may have made one
            player.push_subscriptions.all().delete()
            card_keys.store(player, sheet.secret(salts[person.pk]))
            link(person, player)
        enrol(club, *players)
    chosen = sort_out(club, actor, ids, sheet)
    if chosen.cards or chosen.earlier:
        return chosen.cards
    if reasons := chosen.reasons:
        raise Refusal(" ".join(reasons.values()))
    raise StaleRequest(_("Somebody you chose is no longer in the club."))


def _lock(club: Club, ids: Collection[int]) -> None:
    """Lock people and then their accounts, which is all that a parent's link locks."""
    people = club.people.filter(pk__in=ids).select_for_update()
    accounts = [one.player_id for one in people if one.player_id]
    list(Player.objects.filter(pk__in=accounts).order_by("pk").select_for_update(no_key=True))


def without_cards(club: Club, sheet: Sheet) -> list[int]:
    """Return the ids of the children who have no account, or got theirs on this sheet."""
    children = groups.pupils(club).select_related("player__card_key")
    return [one.pk for one in children if not one.player or sheet.card_of(one)][:MOST_TICKED]


def _wrong_number() -> Refusal:
    return Refusal(_("Tick from 1 to %(n)d people for sign-in cards.") % {"n": MOST_TICKED})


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
