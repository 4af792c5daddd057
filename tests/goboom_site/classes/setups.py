"""Classes in the database."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import GuardianLink, Player
from goboom_site.family import guardians
from tests.conftest import browser_of
from tests.tournaments.setups import club_of
from tournaments.clubs import sign_in_cards
from tournaments.models import Person, Role


class Class:
    """A teacher's club, whose children have cards. They are named, or numbered from Pupil00."""

    def __init__(self, teacher, names, **details):
        self.teacher, self.club, self.cards = teacher, club_of(teacher), {}
        self.url, self.client = f"{self.club.get_absolute_url()}class/", browser_of(teacher)
        self.add(names, **details)

    def add(self, names, by=None, **details):
        names = [f"Pupil{n:02}" for n in range(names)] if isinstance(names, int) else names.split()
        listed = [Person(name=name, is_child=True, **details) for name in names]
        ids = [one.pk for one in Person.objects.add_to_roster(self.club, listed)]
        for first in range(0, len(ids), sign_in_cards.MOST_AT_ONCE):
            some = ids[first : first + sign_in_cards.MOST_AT_ONCE]
            for card in sign_in_cards.make_cards(self.club, by or self.teacher, some):
                self.cards[card.person.name] = card

    def __getitem__(self, name):
        return Player.objects.get(username=self.cards[name].username)

    def secret(self, name):
        return self.cards[name].path.partition("#")[2]

    def scanned(self, name, client=None):
        """Return a browser that has signed in with a child's QR code."""
        client = client or Client()
        assert client.post("/card/", {"secret": self.secret(name), "sure": "1"}).status_code == 200
        return client

    def arrive(self, names=""):
        usernames = [self.cards[name].username for name in names.split() or self.cards]
        Player.objects.filter(username__in=usernames).update(seen_at=timezone.now())

    def get(self, page=""):
        return self.client.get(self.url + page)

    def post(self, page, **form):
        return self.client.post(self.url + page, form, follow=True)

    def organiser(self, player):
        self.club.members.create(player=player, role=Role.ORGANISER)
        return browser_of(player)

    def taken_by(self, parent, name, *, joins=False):
        link, _new = GuardianLink.objects.get_or_create(child=self[name])
        guardians.use_link(parent, link)
        if joins:
            self.club.members.create(player=parent)


def queries_of(act):
    with CaptureQueriesContext(connection) as made:
        act()
    return len(made)
