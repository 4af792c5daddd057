"""A child and a stranger never see a word that the other typed, on any route, stream or reply.

The sample world's child has sat at its tables and played in its events. Here it is given to
another parent, which makes strangers of all those people.
"""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db.models import CharField, TextField, Value
from django.db.models.functions import Concat

from accounts.models import Player
from games.display.lobby import lobby_feed
from games.display.table import table_feed
from games.live import Viewer
from games.models import Invitation, Match, Seat
from games.tables import blocks
from goboom_site.classes.board import board_feed
from tests.conftest import account
from tests.security.expected import EXPECTED
from tests.security.policy import WRONG_METHOD, page
from tests.security.walking import ask
from tests.security.world import MARKUP
from tournaments.clubs import membership
from tournaments.display.event import event_feed
from tournaments.display.room.desk import desk_feed
from tournaments.display.room.projector import projector_feed
from tournaments.display.room.seat import seat_feed
from tournaments.events.room import door
from tournaments.models import Event, Member, Person

pytestmark = pytest.mark.process  # for the hint and the list that the walk asks for

CHILDS = "lambkin"  # in its nickname and username, and in all that it types
IN_USERNAMES = "zq"
IN_TEXTS = "(?<![a-z0-9]{6})xss(?![a-z0-9])"  # and not by chance, in a token or a code
ANYBODYS = rf"{IN_TEXTS}|{IN_USERNAMES}(?:member|rival|owner|spare|pest|robot|outsider|organiser)"

# The text fields that nobody types into.
MADE_BY_THE_SITE = set(
    """password key token_hash secret_hash card_hash code join_code invite_key room_key event_url
    seed shuffle_contribution game month caught feats hint said text pack card slot process name_key
    catalogue time_zone language Notification.kind Notification.page Delivery.channel
    Entrant.label queue chosen_avatar Delivery.lane PushKey.private PushKey.public
    DailyDeal.secret best_bot found_with Classroom.preset
    endpoint p256dh auth site_host""".split()  # noqa: SIM905
)


def test_the_world_has_a_marker_in_every_text_field(apart):
    """So that a new field, or one that the world stops filling, cannot escape the walks."""
    unmarked = [
        f"{model.__name__}.{field.name}"
        for app in ("accounts", "games", "tournaments")
        for model in apps.get_app_config(app).get_models()
        for field in model._meta.concrete_fields
        if isinstance(field, CharField | TextField)
        and not field.choices
        and MADE_BY_THE_SITE.isdisjoint([field.name, f"{model.__name__}.{field.name}"])
        and not model.objects.filter(**{f"{field.name}__regex": ANYBODYS}).exists()
    ]
    assert unmarked == []


@pytest.fixture
def apart(world):
    """Give the child to a new parent, who is in its private club, and mark all that it has."""
    child, member, pest = (
        Player.objects.get(pk=world.names[n]) for n in ("child", "member", "pest")
    )
    door.tick_in(world.names["night"], world.players["organiser"], None, child.pk)
    Player.objects.filter(is_guest=False).update(username=Concat(Value(IN_USERNAMES), "username"))
    for adults in (Player.objects.filter(parent=None), Person.objects.all()):
        adults.update(email="xss@example.com")
    parent = account("Shepherd")
    Player.objects.filter(pk=child.pk).update(parent=parent, username=CHILDS, display_name=CHILDS)
    Member.objects.create(club=world.club, player=parent)
    Member.objects.filter(club=world.open_club, player=child).delete()
    child.refresh_from_db()

    for name in ("between", "finished"):  # a name that the child typed, on its device
        guests = Seat.objects.filter(match__code=world.names[name], player=world.players["guest"])
        guests.update(player=None, device_owner=child, label=CHILDS)
    waiting = Match.objects.get(code=world.names["waiting"])
    Invitation.objects.create(match=waiting, player=child, sender=member)
    Seat.objects.create(match=waiting, number=5, player=child)
    for one, other in ((child, pest), (pest, child)):
        blocks.block(one, other)
        blocks.report(one, other, other.name)

    return world


def leave_the_club(world, name):
    player = Player.objects.get(pk=world.names[name])
    membership.remove(
        world.club, world.players["owner"], player.memberships.get(club=world.club).pk
    )


def all_text_of(response):
    """Return the body, any files in it, the headers, and the message for the next page."""
    body = response.getvalue()
    if response.get("Content-Type") == "application/zip":
        with ZipFile(BytesIO(body)) as archive:
            body = b"".join(map(archive.read, archive.namelist()))
    messages = getattr(response.wsgi_request, "_messages", None)
    waiting = [str(one) for one in messages._queued_messages] if messages else []
    return " ".join([body.decode(), *response.headers.values(), *waiting])


MORE_ROWS = [
    page(f"/matches/{end}?opponent=~{{{name}}}")
    for end in ("", "statistics/")
    for name in ("member", "child")
]
MORE_ROWS += [
    page(address)
    for address in (
        "/players/",
        "/matches/export.jsonl",
        "/tables/{rated}/scores/",
        "/tables/{watched}/",
        "/players/owner/",
        *(f"/events/{{{name}}}/" for name in ("running", "paused", "night", "shown")),
        *(f"/events/{{running}}/{end}" for end in ("log/", "results.csv", "standings/")),
    )
]


def sightings(world, role, words, *, but=""):
    """Yield where a role sees these words, on every route and stream but for addresses `but`."""

    def found(where, text):
        for one in re.finditer(words, text, re.IGNORECASE):
            yield f"{role}, {where}: {text[max(0, one.start() - 60) : one.end() + 10]!r}"
            break

    for row in [*(row for rows in EXPECTED.values() for row in rows), *MORE_ROWS]:
        if but and re.search(but, row.address):
            continue
        address = re.sub("/players/(?=[a-z])", f"/players/{IN_USERNAMES}", row.address)
        address = address.replace(f"{IN_USERNAMES}child", CHILDS).replace("{markup}", "")
        # Without markers of its own, which would rightly come back.
        data = {
            k: v.replace("{markup}", "") if isinstance(v, str) else v for k, v in row.data.items()
        }
        for method, sent in (("get", None), ("post", data)):
            if getattr(row, method) != WRONG_METHOD:
                response = ask(world, role, method, address, sent)
                assert response.status_code < 500, address
                text = all_text_of(response).replace(world.fill(address), "")
                yield from found(f"{method} {address}", text)

    viewer = Viewer(world.names.get(role), False, "en", "", link=world.names["seat_key"])
    viewer = viewer._replace(is_child=role == "child")
    events = list(Event.objects.values_list("code", flat=True))
    in_rooms = [] if but else [world.names["night"], world.names["over"]]
    feeds = {
        table_feed: Match.objects.filter(real_cards=False).values_list("code", flat=True),
        lobby_feed: [] if role == "child" else ["all"],  # whose route turns a child away
        event_feed: events,
        board_feed: [world.names["club"]],
        desk_feed: in_rooms,
        projector_feed: in_rooms,
        seat_feed: in_rooms,
    }
    for feed, keys in feeds.items():
        for key in keys:
            yield from found(f"{feed.name} {key}", str(feed.render(key, [viewer])[1].get(viewer)))


def test_a_child_sees_no_word_of_anybody_when_all_are_strangers(apart):
    leave_the_club(apart, "child")
    assert list(sightings(apart, "child", ANYBODYS)) == []


@pytest.mark.parametrize("role", ["member", "organiser"])
def test_no_stranger_sees_a_word_of_the_child(apart, role):
    leave_the_club(apart, "child")
    assert list(sightings(apart, role, CHILDS)) == []


def test_in_its_club_a_child_sees_no_word_of_those_outside_or_who_have_left(apart):
    leave_the_club(apart, "rival")
    outside = "guest|outsider|pest|robot|rival"
    typed = rf"({outside})(\\?\"+>|&quot;&gt;)|{IN_USERNAMES}({outside})"
    assert re.search(typed, f"guest{MARKUP}")
    assert list(sightings(apart, "child", typed)) == []


def test_outside_its_club_nobody_sees_a_word_of_the_child(apart):
    """A room's links count as being in the club, since the projector shows them to all there."""
    assert list(sightings(apart, "guest", CHILDS, but="room_key|seat_key|late_key")) == []


@pytest.mark.parametrize(("role", "words"), [("member", CHILDS), ("child", ANYBODYS)])
def test_club_mates_do_see_each_other_so_the_walk_can_fail(apart, role, words):
    seen = sightings(apart, role, words)
    assert len([next(seen) for _ in range(10)]) == 10
