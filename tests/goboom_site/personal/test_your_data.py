import csv
import io
import json
import re
import zipfile

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.test import Client

from accounts.models import Player
from accounts.signing_in.tokens import new_token
from games.engine.records import verify_record
from games.history import exports
from games.tables import blocks, invitations, seating
from tests.conftest import PASSWORD, account, browser_of
from tests.games.finished import codes, downloaded, resigned_by, won_by
from tests.games.setups import fresh, played_out, table
from tests.rig.pages import Page

SURE = {"password": PASSWORD, "sure": "on"}


def rows_of(data, **dialect):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), **dialect))


def test_a_filtered_history_comes_as_csv_a_batch_at_a_time(ann, ben, monkeypatch):
    monkeypatch.setattr(exports, "MATCHES_A_BATCH", 2)
    won = [won_by(ann, ben, rated=True, on="2025-03-01 12:00") for _ in range(5)]
    lost = won_by(ben, ann, "tips", held="KS 2H", on="2025-03-02", public=True)
    client = browser_of(ann)
    link = next(
        a["href"]
        for a in Page(client.get("/matches/?result=won")).find(tag="a")
        if "csv" in a["href"]
    )
    pieces = list(client.get(link).streaming_content)
    assert len(pieces) == 4
    assert [row["match"] for row in rows_of(b"".join(pieces))] == codes(*won[::-1])
    assert rows_of(downloaded(client.get("/matches/export.csv?size=3"))) == [
        {"match": lost.code, "finished_at": "2025-03-02T00:00:00+00:00", "game": "classic"}
        | {"size": "3", "public": "1", "rated": "0", "with_bots": "1", "in_tournament": "0"}
        | {"aided": "0", "player": "Ann", "opponents": "Ben, Pip", "result": "lost", "place": "2"}
        | {"total": "0", "rounds": "1", "rounds_won": "0", "draws": "0", "gained": "0"}
        | {"given": "12", "best_boom": "0", "caught": "KS 2H", "rating": "", "real_cards": "0"}
    ]
    everyone = rows_of(downloaded(Client().get("/history/export.csv")))
    assert [row["player"] for row in everyone] == ["Ben", "Ann", "Pip"]


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1+1", "a;=1+1", 'a;"=1', "a, =1", "Zoë-Ann"]
)
def test_a_name_stays_text_in_a_spreadsheet(ann, ben, outsider, name):
    Player.objects.filter(pk__in=[ann.pk, outsider.pk]).update(display_name=name)
    won_by(ann, ben, outsider)
    data = downloaded(browser_of(ann).get("/matches/export.csv"))
    assert rows_of(data)[0]["player"].replace("'", "") == name
    assert (rows_of(data)[0]["player"] == name) == (name == "Zoë-Ann")
    for separator in ",;":
        cells = [
            c for row in csv.reader(io.StringIO(data.decode()), delimiter=separator) for c in row
        ]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]


def test_exported_records_pass_the_checker(ann, ben, monkeypatch):
    monkeypatch.setattr(exports, "RECORDS_A_BATCH", 2)
    matches = [
        played_out(table(ann, "tips", rounds=2, hand_size=3)),
        played_out(table(ann, "tips", game="duel")),
        resigned_by(ann, table(ann, ben)),
    ]
    lines = downloaded(browser_of(ann).get("/matches/export.jsonl")).decode().splitlines()
    records = [json.loads(line) for line in lines]
    assert [record["shuffle"]["seed"] for record in records] == [m.seed for m in matches[::-1]]
    for record in records:
        verify_record(record)


def archive(client, address="/account/download/"):
    with zipfile.ZipFile(io.BytesIO(downloaded(client.get(address)))) as files:
        return {name: files.read(name) for name in files.namelist()}


def test_the_download_holds_everything_and_no_secret_or_hidden_card(ann, ben, outsider):
    Player.objects.filter(pk=ann.pk).update(email="ann@example.com")
    done, running = won_by(ann, ben, rated=True), table(ann, ben)
    blocks.block(ann, outsider)
    new_token(ann, "My script")
    files = archive(browser_of(ann))
    details = json.loads(files["account.json"])
    assert (details["email"], details["blocked"]) == ("ann@example.com", ["Olga"])
    assert (details["tables_under_way"], len(details["ratings"])) == ([running.code], 2)
    assert details["tokens"][0]["name"] == "My script"
    assert [row["match"] for row in rows_of(files["matches.csv"])] == [done.code]
    assert json.loads(files["records.jsonl"])["players"] == ["Ann", "Ben"]
    for secret in (running.seed, ann.password, ann.tokens.get().secret_hash):
        assert secret.encode() not in b"".join(files.values())


def test_only_a_parent_downloads_or_deletes_a_childs_account(ann, ben):
    child = account("Mimi", parent=ann)
    base = f"/family/{child.pk}/"
    assert Client().get("/account/download/").url.startswith("/sign-in/")
    assert browser_of(ben).get(f"{base}download/").status_code == 404
    assert browser_of(ben).post(f"{base}delete/", SURE).status_code == 404
    assert browser_of(child).post("/account/delete/", SURE).status_code == 403
    parent = browser_of(ann)
    assert json.loads(archive(parent, f"{base}download/")["account.json"])["username"] == "mimi"
    assert parent.post(f"{base}delete/", SURE).url == "/family/"
    assert list(Player.objects.filter(is_deleted=True)) == [child]
    assert "Mimi" not in Page(parent.get("/family/")).text


@pytest.mark.parametrize("form", [{"password": "wrong", "sure": "on"}, {"password": PASSWORD}])
def test_deleting_takes_the_password_and_a_tick(ann, form):
    assert Page(browser_of(ann).post("/account/delete/", form)).find(**{"aria-invalid": "true"})
    assert Player.objects.get().username == "ann"


def test_after_a_deletion_others_pages_differ_only_in_the_name(ben, outsider):
    leaver = account("Zebedee", is_private=True)
    match = played_out(table(leaver, ben, setup={"rated": True}, rounds=2))
    won_by(ben, leaver, outsider, rated=True)
    resigned_by(leaver, table(leaver, ben))
    client = browser_of(ben)
    addresses = ["/matches/", "/matches/statistics/", f"/matches/statistics/?opponent=~{leaver.pk}"]
    addresses += [f"/tables/{match.code}/{end}" for end in ("scores/", "record.json")]
    addresses += ["/matches/export.csv", "/matches/export.jsonl", "/leaderboards/"]
    addresses += [f"/tables/{match.code}/replay/?move=9&hands=up"]

    def read():
        return [Page(b"".join(client.get(address)).decode()).text for address in addresses]

    before = [
        re.sub(r"\bZ(?=F|\b)", "F", text.replace("Zebedee", "Former player")) for text in read()
    ]
    browser_of(leaver).post("/account/delete/", SURE)
    assert read() == before
    assert all("Former player" in text for text in before[:7])


def test_a_deletion_leaves_no_trace_of_the_person_and_frees_their_tables(ben, outsider):
    leaver = account("Zebedee", email="zebedee@example.com", is_staff=True, sound=True)
    child = account("Zebedee2", parent=leaver)
    won_by(leaver, child, rated=True)
    waiting, playing = (
        table(leaver, ben, size=3, start=False),
        table(leaver, ben, start=False, size=3),
    )
    seating.share_device(playing.code, leaver, "Zebedee's nan")
    seating.start(playing.code, leaver)
    invitations.invite(waiting.code, leaver, outsider)
    blocks.report(ben, leaver, "Zebedee")
    owner = browser_of(account("Owner", is_staff=True, is_superuser=True))
    owner.post(
        f"/admin/accounts/player/{child.pk}/password/",
        dict.fromkeys(["password1", "password2"], PASSWORD),
    )
    assert LogEntry.objects.exists()
    token = {"Authorization": f"Bearer {new_token(leaver, 'Zebedee')}"}
    client, elsewhere = browser_of(leaver), browser_of(leaver)
    assert "Zebedee2" in Page(client.get("/account/delete/")).text

    assert "is deleted" in Page(client.post("/account/delete/", SURE, follow=True)).text
    stored = str([list(model.objects.values()) for model in apps.get_models()])
    assert "zebedee" not in stored.lower()
    assert not Player.objects.get(pk=leaver.pk).is_staff
    assert [seat.name for seat in fresh(waiting).seated] == ["Ben"]
    assert fresh(playing).seat_of(ben.pk).place == 1
    assert not outsider.invitations.exists()
    assert elsewhere.get("/account/").status_code == 302
    assert Client().get("/api/v1/me", headers=token).status_code == 401
    assert "former" not in Page(owner.get("/admin/accounts/player/")).text
    assert account("Zebedee").results.count() == 0


def test_a_guest_can_delete_their_name_too(db):
    guest = Client()
    guest.post("/tables/new/", {"preset": "quick", "name": "Gus"})
    guest.post("/account/delete/", {"sure": "on"})
    assert Player.objects.get().name == "Former player"
    assert "No matches yet" in Page(guest.get("/matches/")).text
