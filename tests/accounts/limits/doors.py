"""For each limit on how often, the requests that spend it."""

from functools import cached_property
from itertools import count

from django.test import Client, override_settings

from accounts import limits
from accounts.signing_in import card_keys
from accounts.signing_in.tokens import new_token
from tests.conftest import PASSWORD, account
from tests.games.finished import won_by
from tests.games.setups import table
from tests.tournaments.room_setups import evening

EVENT = {"name": "Sample cup", "format": "mixer", "preset": "classic"}

_numbers = count()


class Asker:
    """A player at an address, with whatever a request needs."""

    def __init__(self, address="192.0.2.1"):
        self.address, self.client = address, Client(REMOTE_ADDR=address)
        self.player = account(f"Sample{next(_numbers)}")
        self.name = self.player.username
        self.client.force_login(self.player)

    def get(self, path, **query):
        return self.client.get(path, query)

    def post(self, path, **data):
        return self.client.post(path, data)

    def signed_out(self):
        self.client.cookies.clear()
        return self

    def sign_in(self, password, at="/sign-in/"):
        return self.signed_out().post(at, username=self.name, password=password)

    def sign_in_by_card(self):
        card_keys.store(self.player, self.name)
        return self.signed_out().post("/card/", secret=self.name, sure="1")

    def sign_up(self):
        name = f"new{next(_numbers)}"
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        return self.signed_out().post("/sign-up/", **form)

    def api(self, path, body=None):
        path, headers = f"/api/v1/{path}", {"Authorization": f"Bearer {self.bots_token}"}
        if body is None:
            return self.client.get(path, headers=headers)
        return self.client.post(path, body, "application/json", headers=headers)

    def ask_for_mail(self):
        with override_settings(PUBLIC_URL="https://cards.example.org"):
            return self.post("/settings/notifications/mail/", email=f"{self.name}@example.org")

    def print_cards(self):
        club = self.event.club
        return self.post(f"{club.get_absolute_url()}roster/cards/", ids=club.people.get().pk)

    @cached_property
    def bots_token(self):
        return new_token(account(f"Robot{next(_numbers)}", is_bot=True), "test")

    @cached_property
    def playing(self):
        return table(self.player, "tips").get_absolute_url()

    @cached_property
    def finished(self):
        return won_by(self.player, account(f"Loser{next(_numbers)}")).get_absolute_url()

    @cached_property
    def event(self):
        return evening(self.player, "Mia", start=False)

    @property
    def club_url(self):
        return self.event.club.get_absolute_url()


DOORS = {
    limits.SIGN_INS: {"form": lambda who: who.sign_in(PASSWORD), "card": Asker.sign_in_by_card},
    limits.WRONG_PASSWORDS: {
        "form": lambda who: who.sign_in("wrong"),
        "admin": lambda who: who.sign_in("wrong", at="/admin/login/"),
    },
    limits.WRONG_PASSWORDS_ANYWHERE: {"form": lambda who: who.sign_in("wrong")},
    limits.PASSWORD_FORMS: {
        "change": lambda who: who.post("/account/password/"),
        "delete": lambda who: who.post("/account/delete/"),
        "family": lambda who: who.post("/family/"),
        "child": lambda who: who.post("/family/0/"),
        "year-end": lambda who: who.post("/clubs/none/class/year-end/"),
        "backup": lambda who: who.post("/backup/"),
    },
    limits.SIGN_IN_CARDS: {"print": Asker.print_cards},
    limits.LISTS: {
        "upload": lambda who: who.post(f"{who.event.club.get_absolute_url()}roster/import/"),
        "class": lambda who: who.post("/clubs/new-class/"),
    },
    limits.RESET_MAILS: {
        "form": lambda who: who.post("/forgot-password/", email=f"{who.name}@example.org")
    },
    limits.CONFIRMATION_MAILS: {"form": Asker.ask_for_mail},
    limits.MAILS_TO_A_MAILBOX: {"form": Asker.ask_for_mail},
    limits.SIGN_UPS: {"form": Asker.sign_up},
    limits.GUESTS: {"settings": lambda who: who.signed_out().post("/settings/", theme="dark")},
    limits.WRONG_CODES: {"join": lambda who: who.get("/join/", code="000000")},
    limits.WRONG_CARDS: {"card": lambda who: who.post("/card/", secret="0" * 32)},
    limits.TABLES: {
        "class": lambda who: who.post(f"{who.event.club.get_absolute_url()}class/play/seat/"),
        "play-now": lambda who: who.post("/play-now/"),
        "learn": lambda who: who.post("/learn/"),
        "ladder": lambda who: who.post("/ladder/play/"),
        "form": lambda who: who.post("/tables/new/"),
        "lobby": lambda who: who.post("/lobby/"),
        "pad": lambda who: who.post("/pad/"),
        "pad-again": lambda who: who.post("/pad/none/again/"),
        "challenge": lambda who: who.post("/players/nobody/challenge/"),
        "invite": lambda who: who.post("/companions/0/invite/"),
        "friends": lambda who: who.post("/friends/invite/"),
        "rematch": lambda who: who.post(f"{who.playing}rematch/"),
        "meanwhile": lambda who: who.post(f"{who.playing}meanwhile/"),
        "api": lambda who: who.api("tables", {"open_seats": 1}),
    },
    limits.MOVES: {
        "move": lambda who: who.post(f"{who.playing}move/", move="draw", version=1),
        "here": lambda who: who.post(f"{who.playing}here/"),
        "place": lambda who: who.post("/lobby/place/"),
    },
    limits.LOOKS: {
        "here": lambda who: who.post("/here/"),
        "class": lambda who: who.post("/clubs/class-call/"),
    },
    limits.FRIEND_REQUESTS: {
        "ask": lambda who: who.post("/friends/ask/"),
        "link": lambda who: who.post("/friends/link/0/none/"),
    },
    limits.PUSH_CHANGES: {
        "key": lambda who: who.post("/push/key/"),
        "subscribe": lambda who: who.post("/push/subscribe/"),
    },
    limits.PUSH_TESTS: {"test": lambda who: who.post("/push/test/")},
    limits.HINTS: {"hint": lambda who: who.post(f"{who.playing}hint/", version=1)},
    limits.EXERCISES: {"puzzle": lambda who: who.post("/puzzles/1/", do="answer", version=0)},
    limits.REVIEWS: {"ask": lambda who: who.post(f"{who.finished}review/")},
    limits.EXPORTS: {
        "history": lambda who: who.get("/matches/export.csv"),
        "account": lambda who: who.get("/account/download/"),
        "progress": lambda who: who.get(f"{who.event.club.get_absolute_url()}class/progress.csv"),
        "record": lambda who: who.get(f"{who.finished}record.json"),
        "results": lambda who: who.get(f"{who.event.get_absolute_url()}results.csv"),
    },
    limits.CLUB_NEWS: {
        "announce": lambda who: who.post(f"{who.club_url}announcements/", words="Hello"),
        "new": lambda who: who.post(f"{who.club_url}events/new/", **EVENT),
        "edit": lambda who: who.post(f"{who.event.get_absolute_url()}edit/", **EVENT),
        "put-back": lambda who: who.post(f"{who.event.get_absolute_url()}put-back/"),
    },
    limits.CALENDARS: {"own": lambda who: who.get("/calendar/wrong.ics")},
    limits.API: {"api": lambda who: who.api("me")},
    limits.NEW_STREAMS: {"lobby": lambda who: who.get("/lobby/stream/")},
}
