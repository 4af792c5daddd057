"""Filling a running site with one of everything that people store."""

import re
from datetime import UTC, datetime, timedelta

from tests.releases.using import called_to, code_of, confirm, play_out, send, take_a_step
from tests.rig.services import eventually
from tests.rig.visitors import Visitor

PASSWORD = "sample knave of clubs"
CONTRIBUTIONS = {"ann": "a" * 32, "gus": "b" * 32}
DAYS_FOR_A_TURN = {"turn_seconds": 3 * 24 * 60 * 60, "grace_seconds": 3 * 24 * 60 * 60}


def fill(site):
    """Fill the site. Returns where to find it all again, and the finished matches' records."""
    ann, ben, gus = Visitor(site), Visitor(site), Visitor(site)
    sample = _people(site, ann, ben)
    sample |= _tables(site, sample["child"], ann, ben, gus)
    sample |= _club(site, ann, ben)
    sample |= _online_event(site, sample["club"], ann, ben)
    sample |= _room_event(site, sample["club"], ann)
    visitors = {"ann": ann, "ben": ben, "gus": gus}
    sample["sessions"] = {name: one.http.cookies["sessionid"] for name, one in visitors.items()}
    records = [ann.http.get(f"{path}record.json").json() for path in sample["finished"].values()]
    return sample, records


def _account(name):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    return {"username": f"sample-{name.lower()}", "display_name": f"Sample {name}", **passwords}


def _short(preset, rounds=1):
    """The fields for a game of few moves."""
    options = {"until": "rounds", "rounds": rounds, "hand_size": 5}
    return {"preset": preset} | {f"{preset}-{name}": value for name, value in options.items()}


def _people(site, ann, ben):
    """Ann owns the site and has a child and a token. Ben wants less movement, and blocks Dot."""
    send(ann, re.search(r"/owner/\w+/", site.output())[0], **_account("Ann"))
    send(ann, "/family/", **_account("Kit"))
    send(ben, "/sign-up/", **_account("Ben"))
    send(Visitor(site), "/sign-up/", **_account("Dot"))
    send(ben, "/settings/", still="on", theme="dark")
    send(ben, "/players/sample-dot/block/")
    send(ben, "/players/sample-dot/report/")
    token = re.search(r"goboom_\w{40}", ann.post("/account/tokens/", name="Sample").text)[0]
    ((child,),) = site.sql("SELECT id FROM accounts_player WHERE username = 'sample-kit'")
    return {"password": PASSWORD, "token": token, "child": child}


def _tables(site, child, ann, ben, gus):
    finished = {}
    for game, form in {
        "classic": {"preset": "quick", "rated": "on", "public": "on", "clock": 0},
        "duel": _short("duel"),
        "eights": _short("eights"),
    }.items():
        finished[game] = table = send(ann, "/tables/new/", luck=CONTRIBUTIONS["ann"], **form)
        send(ben, f"{table}sit/")
        send(ann, f"{table}start/")
        play_out(table, ann, ben)
    send(ann, f"{finished['classic']}review/")

    playing = send(ann, "/tables/new/", luck=CONTRIBUTIONS["ann"], **_short("match", rounds=2))
    send(gus, f"{playing}sit/", name="Sample Gus", luck=CONTRIBUTIONS["gus"])
    send(ann, f"{playing}share/", sharer="Sample Gran")
    send(ann, f"{playing}start/")
    for visitor in (ann, gus) * 3:
        assert take_a_step(visitor, playing) == "playing"

    waiting = send(ann, "/tables/new/", preset="quick")
    send(ann, f"{waiting}bots/", level="tips")
    send(ann, f"{waiting}invite/", player=child)

    pad = send(ann, "/pad/", playing="on", children=child, others="Sample Nan", preset="match")
    send(ann, pad, do="deal", number=1, boom=0, **{"hand-1": "KS 7H", "hand-2": "23"})
    eventually(lambda: site.sql("SELECT 1 FROM games_review WHERE finished_at IS NOT NULL"), 200)
    return {
        "finished": finished,
        "playing": playing,
        "contributions": list(CONTRIBUTIONS.values()),
        "seal": ann.page(playing).find(id="table")[0]["data-seal"],
        "waiting": waiting,
        "pad": pad,
    }


def _club(site, ann, ben):
    club = send(ann, "/clubs/new/", name="Sample club")
    ((key,),) = site.sql("SELECT invite_key FROM tournaments_club")
    send(ben, f"/clubs/join/{key}/")
    send(ann, f"{club}seasons/new/", name="Sample season", best=3)
    send(ann, f"{club}roster/import/", pasted="Name\nSample Zoë")
    soon = f"{datetime.now(UTC) + timedelta(days=30):%Y-%m-%dT%H:%M}"
    form = {"name": "Sample final", "format": "knockout", "preset": "classic", "starts_at": soon}
    return {"club": club, "coming": send(ann, f"{club}events/new/", **form)}


def _event(club, organiser, name, **more):
    form = {"name": name, "format": "swiss", "table_size": 2, "rounds": 2, **_short("classic")}
    return send(organiser, f"{club}events/new/", **form, **more)


def _online_event(site, club, ann, ben):
    """In the first of two rounds, with its table in play."""
    event = _event(club, ann, "Sample cup", **DAYS_FOR_A_TURN)
    for (player,) in site.sql("SELECT player_id FROM tournaments_member"):
        send(ann, f"{event}enter/", id=player)
    send(ann, f"{event}start/")
    table = called_to(ann)
    for visitor in (ann, ben):
        send(visitor, f"{table}arrive/")
    eventually(lambda: take_a_step(ann, table) == "playing")
    return {"online": event, "online_table": table}


def _room_event(site, club, ann):
    """In the first of two rounds: one table's result is corrected, and the other is still out."""
    event = _event(club, ann, "Sample evening", in_room="on")
    for letter in "wxyz":
        send(ann, f"{event}door/", name=f"Sample {letter.upper()}", key=letter * 12, new="1")
    send(ann, f"{event}start/")
    query = """
        SELECT t.id FROM tournaments_table t JOIN tournaments_event e ON e.id = t.event_id
        WHERE e.code = %s ORDER BY t.id
    """
    (corrected,), (still_out,) = eventually(lambda: site.sql(query, code_of(event)))
    send(ann, f"{event}publish/", id=corrected)
    send(ann, f"{event}tables/{corrected}/slip/", **{"deal-1-0": "0", "deal-1-1": "KS 7H"})
    turned = {"deal-1-0": "KS 7H", "deal-1-1": "0", "reason": "Sample columns swapped"}
    confirm(ann, f"{event}tables/{corrected}/correct/", **turned)
    query = """
        SELECT e.key FROM tournaments_entrant e JOIN tournaments_chair c ON c.entrant_id = e.id
        WHERE c.table_id = %s
    """
    seat = f"/seat/{site.sql(query, still_out)[0][0]}/"
    send(Visitor(site), f"{seat}pad/{still_out}/", do="finish", number=1, boom=0, **{"hand-1": 9})
    return {"room": event, "corrected": corrected, "still_out": still_out, "seat": seat}
