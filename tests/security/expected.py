"""Declares who may do what at every address. `world` says who is who, and fills in the {names}."""

from tests.rig.push_service import Device
from tests.security.expected_in_a_week import WEEK, WEEK_IN_THE_API
from tests.security.expected_in_classes import CLASSES
from tests.security.expected_in_clubs import CLUBS, EVENTS, NAME, PLACES, ROOM
from tests.security.policy import (
    ACCOUNTS,
    ACCOUNTS_DO,
    ADULTS,
    ADULTS_DO,
    ANYONE,
    ANYONE_DOES,
    BOTS_ONLY,
    DONE,
    FAMILY,
    HOST_DOES,
    KEEPER_DOES,
    MEMBERS_TOKENS,
    NO_ACCOUNT,
    OK,
    PARENT,
    PARENT_DOES,
    PLAYERS_TOKEN,
    REDIRECT,
    SEATED_DO,
    SIGN_IN,
    TOKENS,
    WRONG_METHOD,
    button,
    everyone,
    form,
    only,
    page,
    pages,
)

NICKNAME = {"display_name": "New{markup}"}
NEW_ACCOUNT = NICKNAME | {"username": "new", "password1": "{password}", "password2": "{password}"}
NEW_PASSWORD = {"new_password1": "queen of hearts", "new_password2": "queen of hearts"}
SURE = {"password": "{password}", "sure": "on"}
GAME = NAME | {"preset": "quick"}
MOVE = {"move": "5D", "version": "{version}"}
QUIET_HOURS = {"is_quiet": "on", "quiet_from": "21:00", "quiet_until": "08:00", "time_zone": "UTC"}
# RFC 8058 has a mail program post to these with no cookie or token.
WITHOUT_CSRF_TOKEN = ("{stop_link}", "/mail/stop/{rival}/wrong/")
SUBSCRIPTION = Device("https://fcm.googleapis.com/never-called").form
REDIRECTS = everyone(REDIRECT)
NOT_CHILDREN = everyone(DONE, anonymous=REDIRECT, child=REDIRECT)

SITE = [
    *pages("/", ". healthz cards.svg rules/ rules/classic/ strategy/ fair-shuffle/ called/"),
    *pages("/", "play/ me/ components/"),
    *pages("/", "manifest.webmanifest service-worker.js offline/ push/"),
    button("/push/key/", everyone(DONE, child=403)),
    button("/push/subscribe/", everyone(DONE, anonymous=403, child=403), SUBSCRIPTION),
    # None of the six has a subscription.
    button("/push/unsubscribe/", ANYONE),
    button("/push/test/", everyone(409, anonymous=403, child=403)),
    form("/account/avatar/", ANYONE, ANYONE_DOES, {"animal": "fox", "hue": "sky", "eyes": "wink"}),
    page("/metrics", everyone(404)),  # it takes a token of its own, and no account will do
    # For the site's owner, which none of the six is.
    form("/backup/", *[everyone(403, **NO_ACCOUNT)] * 2, SURE),
    button("/backup/resume/", everyone(403, **NO_ACCOUNT)),
    form(
        "/sign-up/",
        everyone(REDIRECT, anonymous=OK, guest=OK),
        only("anonymous", "guest", others=REDIRECT),
        NEW_ACCOUNT,
    ),
    form("/sign-in/", ANYONE, ANYONE_DOES, {"username": "spare", "password": "{password}"}),
    button("/sign-out/", REDIRECTS),
    form("/forgot-password/", ANYONE, ANYONE),  # this site sends no mail, and says so
    page("/forgot-password/sent/"),
    form("/new-password/{reset_id}/{reset_key}/", REDIRECTS, REDIRECTS),  # to hide the key
    form("/new-password/{reset_id}/wrong/", ANYONE, ANYONE, NEW_PASSWORD),
    form("{owner_link}", everyone(OK, child=403), everyone(DONE, child=403), NEW_ACCOUNT),
    form("/owner/wrong/", everyone(404), everyone(404), NEW_ACCOUNT),
    # A child's name is its guardians' to choose.
    form("/account/", ACCOUNTS, ACCOUNTS_DO | {"child": OK}, NEW_ACCOUNT),
    form("/account/password/", ADULTS, ADULTS_DO, NEW_PASSWORD | {"old_password": "{password}"}),
    # None of those who are signed in has a guest on their device.
    form("/account/guest/", *[everyone(REDIRECT, child=403, **NO_ACCOUNT)] * 2, {"mine": "yes"}),
    form("/account/tokens/", ADULTS, ADULTS_DO, NAME),
    button(
        "/account/tokens/{token}/revoke/",
        PARENT_DOES | {"outsider": REDIRECT, "organiser": REDIRECT},
    ),
    # Only the outsider has never sat at a table.
    button("/account/bot/", ADULTS_DO | {"member": REDIRECT, "organiser": REDIRECT}, SURE),
    page("/account/download/", everyone(OK, anonymous=SIGN_IN)),
    form("/account/delete/", ADULTS | {"guest": OK}, ADULTS_DO | {"guest": DONE}, SURE),
    form(
        "/account/holiday/",
        everyone(OK, anonymous=SIGN_IN),
        everyone(DONE, anonymous=SIGN_IN),
        {"days": 3},
    ),
    form("/settings/", ANYONE, ANYONE_DOES, {"theme": "dark"}),
    button("/settings/unblock/{block}/", only("member", others=REDIRECT)),
    form("/settings/notifications/", ANYONE, ANYONE_DOES | {"child": 403}, QUIET_HOURS),
    # This site sends no mail. A link's key is all that it takes, whoever is signed in.
    form("/settings/notifications/mail/", *[everyone(REDIRECT, child=403, **NO_ACCOUNT)] * 2),
    page("/mail/open/{member}/?next=/inbox/", everyone(SIGN_IN, member=REDIRECT)),
    form("{confirm_link}", ANYONE, ANYONE_DOES),
    form("/mail/confirm/{owner}/wrong/", everyone(404), everyone(404)),
    form("{stop_link}", ANYONE, ANYONE_DOES),
    form("/mail/stop/{rival}/wrong/", everyone(404), everyone(404)),
    form("/family/", ADULTS, ADULTS_DO, NEW_ACCOUNT),
    form("/family/{child}/", PARENT, PARENT_DOES, NEW_PASSWORD),
    button("/family/{child}/play/", PARENT_DOES),
    button("/family/{child}/answer/", PARENT_DOES, {"player": "{guest}", "answer": "approve"}),
    button("/family/{sibling}/decline/", PARENT_DOES, {"id": "{siblings_invitation}"}),
    button("/family/{child}/leave-club/", PARENT_DOES, {"id": "{childs_row}"}),
    form("/family/{sibling}/link/", PARENT, PARENT_DOES, {"cancel": "1"}),
    form("/family/{child}/link/", PARENT | {"member": REDIRECT}, PARENT_DOES),
    form(
        "/family/join/{guardian_key}/",
        everyone(OK, child=403),
        only("outsider", "organiser", others=OK, member=422, child=403),
    ),
    button("/family/{ward}/remove-guardian/", PARENT_DOES, {"player": "{member}"}),
    form("/family/{child}/grow-up/", PARENT, PARENT_DOES, SURE),
    form(
        "/family/{child}/holiday/",
        *[rule | {"guest": 404, "child": 404} for rule in (PARENT, PARENT_DOES)],
        {"days": 3},
    ),
    page("/family/{child}/download/", PARENT | {"guest": 404, "child": 404}),
    form("/family/{child}/delete/", PARENT | {"guest": 404}, PARENT_DOES | {"guest": 404}, SURE),
]

FINDING = [
    button("/play-now/", ANYONE_DOES),
    button("/learn/", ANYONE_DOES),
    *pages("/daily/", ". {daily_date}/"),
    button("/daily/play/", ANYONE_DOES),
    # Whoever has finished is sent to their result.
    button("/daily/{daily_date}/play/", everyone(DONE, member=REDIRECT, child=REDIRECT)),
    page("/tables/{hidden_daily}/", only("child", get=OK)),
    page("/ladder/"),
    button("/ladder/play/", ANYONE_DOES, {"character": "bubbles"}),
    form("/tables/new/", ANYONE, ANYONE_DOES, GAME),
    form(
        "/lobby/",
        everyone(OK, child=403),
        everyone(DONE, child=403),
        NAME | {"game": "classic", "size": 2},
    ),
    button("/lobby/place/", everyone(OK), {"doing": "giving-up"}),
    page("/lobby/stream/", everyone(OK, child=403)),
    page("/join/"),
    page("/join/?code={join_code}", REDIRECTS),
    page("/players/?q={markup}"),
    # To the child, this is a club-mate, and the next a stranger.
    form("/players/spare/challenge/", everyone(OK, child=403), everyone(DONE, child=403), GAME),
    form("/players/pest/", everyone(OK, child=404), WRONG_METHOD),
    form("/players/child/challenge/", FAMILY, FAMILY | {"member": DONE}, GAME),
    button("/players/spare/block/", ANYONE_DOES),
    button("/players/spare/report/", ANYONE_DOES),
    button("/companions/{guest}/invite/", only("member", others=404)),
    page("/friends/?q={markup}"),
    button("/here/", everyone(DONE, anonymous=204)),
    page("/inbox/", everyone(DONE, anonymous=OK)),  # opening it reads its news
    button("/friends/ask/", NOT_CHILDREN, {"player": "{spare}"}),
    button("/friends/accept/", only("member", others=REDIRECT), {"player": "{outsider}"}),
    button("/friends/decline/", only("member", others=REDIRECT), {"player": "{outsider}"}),
    button("/friends/remove/", only("member", others=REDIRECT), {"player": "{rival}"}),
    button("/friends/invite/", only("member", others=REDIRECT), {"players": "{rival}"}),
    form("/friends/link/", everyone(OK, anonymous=REDIRECT, child=REDIRECT), NOT_CHILDREN),
    form("{friend_link}", everyone(OK, child=403), everyone(DONE, child=403), NAME),
    form("/friends/link/{owner}/wrong/", everyone(404), everyone(404), NAME),
    form("/pad/", ANYONE, ANYONE_DOES, GAME | {"others": "A{markup}, B"}),
    form("/pad/{pad}/", KEEPER_DOES | {"member": OK}, KEEPER_DOES, PLACES | {"place-2": 3}),
    button("/pad/{pad}/again/", KEEPER_DOES),
    button("/pad/{pad}/discard/", KEEPER_DOES),
]

# Whoever has a table's link may look at it.
WAITING = [
    *pages("/tables/{waiting}/", ". stream/ qr.svg"),
    button("/tables/{waiting}/sit/", everyone(DONE, guest=409, member=409), NAME),
    button("/tables/{public}/sit/", everyone(DONE, child=403), NAME),
    button("/tables/{waiting}/luck/", only("guest", "member", others=409), {"luck": "a" * 32}),
    button("/tables/{waiting}/share/", only("guest", "member"), {"sharer": "New{markup}"}),
    button("/tables/{waiting}/seat-child/", HOST_DOES, {"player": "{child}"}),
    button("/tables/{waiting}/invite/", only("guest", "member"), {"player": "{spare}"}),
    button("/tables/{waiting}/decline/", only("outsider", others=REDIRECT)),
    button("/tables/{waiting}/leave/", only("guest", "member")),
    button("/tables/{waiting}/here/", only("guest", "member", others=204)),
    button("/tables/{waiting}/bots/", HOST_DOES, {"level": "tips"}),
    button("/tables/{waiting}/clear/", HOST_DOES, {"seat": "{bots_seat}"}),
    button("/tables/{waiting}/let-back/", HOST_DOES, {"player": "{spare}"}),
    button("/tables/{waiting}/approve/", HOST_DOES, {"seat": "{waiting_guest}"}),
    button("/tables/{waiting}/start/", HOST_DOES),
    button("/tables/{waiting}/unrate/", HOST_DOES),
    button("/tables/{waiting}/forced/", HOST_DOES, {"on": "true"}),
    # It is no quick match.
    button("/tables/{waiting}/meanwhile/", everyone(403)),
    button("/tables/{waiting}/answer/", everyone(403)),
    page("/tables/{called}/"),
    button("/tables/{called}/arrive/", only("member", "child")),
]

PLAYING = [
    *pages("/tables/{playing}/", ". scores/ missed/"),
    page("/tables/{playing}/next/", REDIRECTS),
    # It is not slow, so nothing is noted.
    button(
        "/tables/{playing}/watched/", only("guest", "child", others=204), {"round": 1, "moves": 0}
    ),
    button("/tables/{playing}/heard/", SEATED_DO, {"version": "{version}"}),
    # These would show every hand.
    *pages("/tables/{playing}/", "replay/ record.json", everyone(409)),
    form("/tables/{playing}/review/", everyone(409), everyone(409)),
    # It is the member's turn.
    button("/tables/{playing}/move/", only("member", guest=409, child=409), MOVE),
    button("/tables/{playing}/hint/", only("member", guest=409, child=409), MOVE),
    button("/tables/{playing}/pace/", HOST_DOES, {"pace": "fast"}),
    button("/tables/{playing}/screen/", only("member"), {"seat": "{members_seat}"}),
    button("/tables/{playing}/resign/", only("guest"), {"seat": "{guests_seat}"}),
    button("/tables/{playing}/go-on/", SEATED_DO),
    button("/tables/{playing}/back/", SEATED_DO),
    button("/tables/{between}/say/", SEATED_DO, {"phrase": "hello"}),
    button("/tables/{playing}/mute/", SEATED_DO, {"seat": "{guests_seat}"}),
    button("/tables/{playing}/unmute/", SEATED_DO, {"seat": "{guests_seat}"}),
    button("/tables/{watched}/block/", ANYONE_DOES, {"seat": "{rivals_seat}"}),
    button("/tables/{watched}/report/", ANYONE_DOES, {"seat": "{rivals_seat}"}),
    button("/tables/{between}/ready/", SEATED_DO, {"round": 1}),
]

PAST = [
    *pages("/tables/{finished}/", ". scores/ replay/ record.json"),
    page("/tables/{scored}/scores/"),
    form("/tables/{finished}/review/", ANYONE, SEATED_DO),
    form("/tables/{rated}/review/", ANYONE, everyone(DONE, anonymous=403, guest=403)),
    button("/tables/{finished}/rematch/", SEATED_DO),
    *pages("/matches/", ". statistics/ export.csv"),
    *pages("/", "trophies/ players/member/trophies/"),
    page("/players/child/trophies/", only("member", "child", get=OK, others=404)),
    page("/matches/boom/", everyone(REDIRECT, anonymous=OK)),
    page("/players/member/boom/", REDIRECTS),
    page("/players/child/boom/", only("member", "child", get=REDIRECT, others=404)),
    *pages("/", "history/ history/export.jsonl statistics/"),
    *pages("/leaderboards/", ". classic/ classic/{month}/"),
    *pages("/players/member/", ". matches/ matches/export.csv"),
    *pages("/players/child/", ". matches/ matches/export.csv", FAMILY),
]

EXERCISES = [
    *pages("/puzzles/", ". ?level=5 progress/ mistakes/"),
    form("/puzzles/1/", ANYONE, ANYONE_DOES, {"do": "answer", "version": 0}),
    page("/puzzles/mistakes/{finished}/", REDIRECTS),
    form("{mistake}", only("member", get=OK, others=404), KEEPER_DOES, {"do": "answer"}),
]

# Each role is signed in here too, which must count for nothing.
API = [
    form("/api/v1/", REDIRECTS, REDIRECTS),
    form("/api/v1/docs", ANYONE, ANYONE),
    form("/api/v1/openapi.json", ANYONE, ANYONE),
    form("/api/v2/", everyone(404), everyone(404)),
    page("/api/v1/me", TOKENS),
    *pages("/api/v1/", "players matches records leaderboards/classic clubs events"),
    *pages("/api/v1/players/member", ". /statistics /matches /records"),
    *pages("/api/v1/players/child", ". /statistics /matches /records", PLAYERS_TOKEN),
    *pages("/api/v1/matches/{rated}", ". /record"),
    *pages("/api/v1/matches/{finished}", ". /record", PLAYERS_TOKEN),
    *pages("/api/v1/matches/{playing}", ". /record", everyone(404)),
    *pages("/api/v1/events/{shown}", ". /tables"),
    *pages("/api/v1/events/{running}", ". /tables", MEMBERS_TOKENS),
    *WEEK_IN_THE_API,
    form("/api/v1/tables", BOTS_ONLY, BOTS_ONLY, {"bots": ["tips"]}),
    *pages("/api/v1/tables/{playing}", ". /turn", BOTS_ONLY),
    button("/api/v1/tables/{playing}/move", BOTS_ONLY, MOVE),
    button("/api/v1/tables/{waiting}/sit", BOTS_ONLY),
    button("/api/v1/tables/{waiting}/leave", BOTS_ONLY),
]


def _not_for_the_child(row):
    """Return an API row with the one thing that a cookie does there: a child's is refused."""
    if row.address in NOT_DATA:
        return row
    get, post = ({**one, "child": 403} if one != WRONG_METHOD else one for one in row[1:3])
    return row._replace(get=get, post=post)


NOT_DATA = ("/api/v1/", "/api/v1/docs", "/api/v1/openapi.json", "/api/v2/")
EXPECTED = {
    "site": SITE,
    "finding": FINDING,
    "waiting": WAITING,
    "playing": PLAYING,
    "past": [*PAST, *EXERCISES],
    "clubs": CLUBS,
    "week": WEEK,
    "events": EVENTS,
    "room": ROOM,
    "classes": CLASSES,
    "api": [_not_for_the_child(row) for row in API],
}

# None of the six is staff, so the whole admin sends them to its own sign-in page.
ADMIN = everyone(SIGN_IN)
ADMIN_EXCEPTIONS = {"/admin/login/": ANYONE, "/admin/logout/": REDIRECTS}
