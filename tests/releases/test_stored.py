"""What people stored with a release opens whole, and they can carry on where they were."""

import json
from collections import Counter

import pytest

from games.engine.records import verify_record
from tests.goboom_site.backups.rows import every_row
from tests.releases import dumps
from tests.releases.using import called_to, code_of, confirm, play_out, returning, seed_for, send
from tests.rig.services import eventually
from tests.rig.visitors import Visitor

# Django's own note of each model's class name, which follows a rename and keeps its id.
CLASS_NAME = ("django_content_type", "model")


def lost(saved, site):
    """By table, the saved rows that the site lacks. It may have more rows and columns."""
    now, missing = every_row(site), {}
    for table, rows in saved.items():
        columns = {name for row in rows for name, _ in row if (table, name) != CLASS_NAME}
        if gone := _only(columns, rows) - _only(columns, now.get(table, Counter())):
            missing[table] = list(gone)
    return missing


def _only(columns, rows):
    return Counter(tuple(pair for pair in row if pair[0] in columns) for row in rows.elements())


def succeeded(result):
    assert result.returncode == 0, result.stderr


def username_of(visitor):
    return [field["value"] for field in visitor.page("/account/").find(name="username")]


@pytest.fixture(scope="module")
def saved_rows(release, empty_site):
    """Read by plain SQL, before today's code has touched them."""
    site = empty_site()
    dumps.load(site, release)
    rows = every_row(site)
    assert rows["games_move"]
    return rows


@pytest.fixture(scope="module")
def upgraded(release, sample, empty_site):
    """Today's `serve`, started on the release's database."""
    site = empty_site()
    dumps.load(site, release)
    dumps.bring_forward(site, sample["saved_at"])
    with site:
        yield site
        assert "Traceback" not in site.output()


@pytest.fixture
def ann(upgraded, sample):
    return returning(upgraded, sample["sessions"]["ann"])


@pytest.fixture
def ben(upgraded, sample):
    return returning(upgraded, sample["sessions"]["ben"])


@pytest.fixture
def gus(upgraded, sample):
    return returning(upgraded, sample["sessions"]["gus"])


def test_migrating_keeps_every_row_and_value(release, saved_rows, empty_site):
    site = empty_site()
    dumps.load(site, release)
    succeeded(site.goboom("migrate"))
    assert lost(saved_rows, site) == {}
    assert site.sql("SELECT code FROM games_match WHERE NOT old_terms") == []


def test_the_backup_restores_every_row_and_value(release, sample, saved_rows, empty_site):
    site = empty_site()
    succeeded(site.goboom("restore", release / "backup.zip"))
    assert lost(saved_rows, site) == {}
    dumps.bring_forward(site, sample["saved_at"])
    with site:  # the key came with it
        assert username_of(returning(site, sample["sessions"]["ann"])) == ["sample-ann"]


def test_a_restored_backup_has_the_totals_and_ratings_that_a_rebuild_gives(release, empty_site):
    def totals():
        rows = site.sql("SELECT player_id, CAST(whole AS TEXT) FROM games_totals")
        return {player: json.loads(sums) for player, sums in rows}

    site = empty_site()
    succeeded(site.goboom("restore", release / "backup.zip"))
    ratings = "SELECT player_id, game, month, mu, sigma, matches FROM games_rating ORDER BY id"
    restored, earned = totals(), site.sql(ratings)
    succeeded(site.goboom("rebuild"))
    assert restored
    assert earned
    assert (totals(), site.sql(ratings)) == (restored, earned)


def test_people_are_still_signed_in_as_themselves(ann, ben):
    assert username_of(ann) == ["sample-ann"]
    assert username_of(ben) == ["sample-ben"]


def test_a_guest_is_still_known(gus):
    assert gus.page("/sign-up/").find(name="display_name", value="Sample Gus")


def test_a_password_still_signs_in(upgraded, sample):
    kit = Visitor(upgraded)
    send(kit, "/sign-in/", username="sample-kit", password=sample["password"])
    assert "Sample Kit" in kit.page("/").text


def test_the_token_still_works_and_the_rating_stands(upgraded, sample):
    program = Visitor(upgraded, {"Authorization": f"Bearer {sample['token']}"})
    me = program.http.get("/api/v1/me").raise_for_status().json()
    assert me["username"] == "sample-ann"
    assert [(one["game"], one["matches"]) for one in me["ratings"]] == [("classic", 1)]


def test_less_movement_is_still_on_for_whoever_chose_it(ann, ben):
    switches = [one.page("/settings/").find(name="still")[0] for one in (ann, ben)]
    assert ["checked" in switch for switch in switches] == [False, True]


def test_a_block_still_stands(ben):
    assert "Sample Dot" in ben.page("/settings/").text


def test_a_parent_still_has_their_child(ann):
    assert "Sample Kit" in ann.page("/family/").text


def test_finished_matches_give_the_same_records_and_their_pages_open(release, sample, ann):
    saved = map(json.loads, (release / "records.jsonl").read_text().splitlines())
    for table, record in zip(sample["finished"].values(), saved, strict=True):
        today = ann.http.get(f"{table}record.json").json()
        assert {key: today.get(key) for key in record} == record
        for page in ("", "scores/", "replay/"):
            assert "Sample Ben" in ann.page(table + page).text, page


def test_a_review_is_still_there(sample, ann):
    review = ann.page(f"{sample['finished']['classic']}review/")
    assert "Sample Ben" in review.text
    assert review.find(id="review")[0]["tag"] == "div"  # and not the form that asks for one


def test_the_match_in_play_goes_on_to_its_end_by_the_same_shuffle(sample, ann, gus):
    table = sample["playing"]
    assert ann.page(table).status == "playing"
    play_out(table, ann, gus)
    record = gus.http.get(f"{table}record.json").json()
    verify_record(record)
    assert len(record["rounds"]) == 2  # the release dealt one, and today's code the other
    assert record["shuffle"]["seal"] == sample["seal"]
    assert set(record["shuffle"]["contributions"]) >= set(sample["contributions"])
    assert "Sample Gran" in gus.page(f"{table}scores/").text


def test_the_waiting_table_can_start(sample, ann):
    table = sample["waiting"]
    assert ann.page(table).status == "waiting"
    send(ann, f"{table}start/")
    assert ann.page(table).status == "playing"


def test_the_score_pad_keeps_its_deal_and_takes_another(upgraded, sample, ann):
    hands = {"boom": 0, "hand-1": "5", "hand-2": "6"}
    scores = send(ann, sample["pad"], do="finish", number=2, **hands)
    query = """
        SELECT total FROM games_seat s JOIN games_match m ON m.id = s.match_id
        WHERE code = %s ORDER BY number
    """
    totals = upgraded.sql(query, code_of(scores.removesuffix("scores/")))
    assert totals == [(10 + 7 + 23 + 5 + 6,), (0,), (0,)]


def test_the_online_event_goes_on_to_its_end(upgraded, sample, ann, ben):
    play_out(sample["online_table"], ann, ben)
    play_out(called_to(ann), ann, ben)
    query = "SELECT stage, round_number FROM tournaments_event WHERE code = %s"
    eventually(lambda: upgraded.sql(query, code_of(sample["online"])) == [("finished", 2)])


def test_the_correction_is_in_the_log_and_can_be_undone(upgraded, sample, ann):
    event, table = sample["room"], sample["corrected"]
    places = "SELECT place FROM tournaments_chair WHERE table_id = %s ORDER BY number"
    assert upgraded.sql(places, table) == [(2,), (1,)]
    log = ann.page(f"{event}log/")
    assert "Sample columns swapped" in log.text
    confirm(ann, f"{event}tables/{table}/undo/", id=log.find(name="id")[0]["value"])
    assert upgraded.sql(places, table) == [(1,), (2,)]


def test_a_result_sent_from_a_phone_can_be_accepted_and_the_evening_goes_on(upgraded, sample, ann):
    event = sample["room"]
    (report,) = ann.page(f"{event}desk/").find(name="report")
    send(ann, f"{event}accept/", report=report["value"])
    query = "SELECT round_number FROM tournaments_event WHERE code = %s"
    eventually(lambda: upgraded.sql(query, code_of(event)) == [(2,)])


def test_a_shuffle_ticket_still_gives_the_seed_that_was_sealed(upgraded, sample):
    ticket = sample["shuffle"]["ticket"]
    assert {"ticket": ticket, **seed_for(upgraded, ticket)} == sample["shuffle"]
