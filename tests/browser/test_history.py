"""A site filled by `goboom demo`, used as a visitor would."""

import csv
import re
import socket
import zipfile
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.doing import button, check, move_if_able, resign, sign_up
from tests.games.engine.positions import dealt
from tests.rig.visitors import Visitor, only_line
from tournaments.formats.catalogue import FORMATS


@pytest.fixture(scope="module")
def demo(new_site):
    site = new_site()
    printed = site.goboom("demo").stdout
    site.sign_in = dict(re.findall(r"(Username|Password): (\S+)", printed))
    # The worker would be reading packs for these while `long_records` pads them.
    assert site.sql("DELETE FROM games_review RETURNING match_id")
    with site:
        yield site
        assert "Traceback" not in "".join(map(site.output, site.processes))


def signed_in(visit, demo, **options):
    page = visit(f"{demo.url}/sign-in/", **options)
    for label, value in demo.sign_in.items():
        page.get_by_label(label).fill(value)
    button(page, "Sign in").click()
    expect(button(page, "Play now")).to_be_visible()
    return page


def link(page, name):
    return page.get_by_role("link", name=name).first


def long_match(demo):
    long = "game = 'classic' AND round_number > 2 AND public AND size > 2"
    query = f"SELECT code FROM games_match WHERE {long}"
    return f"{demo.url}/tables/{demo.sql(query)[0][0]}/"


def test_the_demo_is_plainly_sample_really_played_and_never_made_twice(demo, tmp_path):
    names = demo.sql("SELECT display_name FROM accounts_player WHERE NOT is_superuser")
    assert [name for (name,) in names if not name.endswith("(sample)")] == []
    file = tmp_path / "all.jsonl"
    file.write_bytes(Visitor(demo).http.get("/history/export.jsonl").content)
    finished = demo.sql("SELECT count(*) FROM games_match WHERE public AND status = 'finished'")
    assert len(file.read_text().splitlines()) == finished[0][0] > 360
    assert demo.goboom("verify", file).returncode == 0
    figures = "SELECT player_id, game, month, mu, matches FROM games_rating ORDER BY 1, 2, 3"
    before = demo.sql(figures)
    assert "already has players" in only_line(demo.goboom("demo"))
    assert "Statistics rebuilt from" in demo.goboom("rebuild").stdout
    assert demo.sql(figures) == before


def test_a_visitor_browses_from_the_home_page_to_a_replay(visit, demo):
    page = visit(demo.url)
    link(page, "Results").click()
    check(page)
    link(page, "(sample)").click()
    page.locator("#rating").get_by_text("As a table").click()
    check(page)
    link(page, "30 days").click()
    page.locator("#opponents a").first.click()
    expect(page.get_by_text("Finished ahead")).to_be_visible()
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Game", exact=True).select_option("Crazy Eights")
    page.get_by_label("From", exact=True).fill("")
    page.get_by_label("Compare with: to").fill("2020-01-01")
    check(page)
    button(page, "Show").click()
    expect(page).to_have_url(re.compile(r"\?game=eights&opponent=sample-"))
    check(page)
    matches = page.locator("#matches strong").inner_text()
    page.locator("#matches").click()
    expect(page.locator("#count")).to_contain_text(f"{matches} finished")
    check(page)
    page.locator("#results li").first.click()
    check(page)
    link(page, "Watch the replay").click()
    check(page)
    link(page, "All hands").click()
    expect(page.locator(".shown").first).to_be_visible()
    check(page)
    for path in ("statistics", "players", "history"):
        assert page.goto(f"{demo.url}/{path}/").ok, path
        check(page)
    assert page.goto(f"{long_match(demo)}scores/").ok
    check(page)


def test_the_sample_club_has_finished_an_event_of_each_format(visit, demo):
    page = visit(demo.url)
    link(page, "Clubs").click()
    link(page, "Sample club").click()
    check(page)
    finished = demo.sql("SELECT format FROM tournaments_event WHERE stage = 'finished'")
    assert {name for (name,) in finished} == set(FORMATS)
    link(page, "Sample double elimination").click()
    expect(page.locator("#podium li")).to_have_count(3)
    page.go_back()
    link(page, "The whole table").click()
    expect(page.locator("#league tbody tr")).to_have_count(16)
    check(page)


def test_a_replay_steps_by_keys_slider_and_itself_and_every_position_has_a_link(visit, demo):
    page = visit(f"{long_match(demo)}replay/", viewport=DESKTOP)

    def is_at(position):
        expect(page).to_have_url(re.compile(rf"\?{position}"))

    for key in ["ArrowRight"] * 4 + ["ArrowLeft"]:
        page.keyboard.press(key)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    is_at("round=1&move=5&")
    page.keyboard.press("PageDown")
    is_at("round=2&move=0&")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_text("takes the trick")).to_be_visible()
    slider = page.get_by_role("slider")
    for move in ("1", "9", "7"):
        slider.fill(move)
    is_at("round=2&move=7&")
    button(page, "Seat").click()
    page.locator("#viewpoint:modal #from-2").click()
    expect(page.locator("#viewpoint")).to_be_hidden()
    is_at("round=2&move=7&seat=2")
    assert visit(page.url).locator("#table").text_content() == page.locator("#table").text_content()
    button(page, "Play").click()
    is_at("round=2&move=10&")
    button(page, "Pause").click()
    expect(button(page, "Play")).to_be_visible()
    expect(slider).to_have_value(re.search(r"move=(\d+)", page.url)[1])
    page.context.set_offline(True)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("alert")).to_contain_text("did not get through")


def test_a_rated_game_is_rated_by_the_worker_while_its_table_is_open(visit, demo):
    host, newcomer = signed_in(visit, demo), sign_up(visit, demo, "newcomer")
    host.goto(f"{demo.url}/tables/new/?preset=duel")
    host.get_by_role("checkbox", name="Rated").check()
    button(host, "Make the table").click()
    expect(button(host, "Play unrated")).to_be_visible()
    check(host)
    newcomer.goto(host.url)
    button(newcomer, "Sit down").click()
    expect(host.get_by_text("Everyone is here")).to_be_visible()
    button(host, "Start").click()
    expect(host.locator("#table")).to_have_attribute("data-status", "playing")
    demo.rig(host.url, dealt("5D 2C", "KD 3C", stock="4H", game="duel"))
    host.reload()
    move_if_able(host)
    resign(host)
    expect(newcomer.locator("#new-rating")).to_have_text(re.compile(r"now 1[56]\d\d\? \(\+\d+\)"))


def test_downloads_arrive_whole_and_the_account_pages_are_in_order(visit, demo):
    page = signed_in(visit, demo)
    page.goto(f"{demo.url}/matches/?result=won")
    with page.expect_download() as started:
        link(page, "spreadsheet").click()
    with started.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    expect(page.locator("#count")).to_have_text(f"{len(rows)} finished matches")
    page.goto(f"{demo.url}/account/")
    with page.expect_download() as started:
        link(page, "Download all my data").click()
    with zipfile.ZipFile(started.value.path()) as archive:
        assert (archive.testzip(), len(archive.namelist())) == (None, 3)
    link(page, "Delete my account").click()
    check(page)
    page.goto(f"{demo.url}/account/tokens/")
    page.get_by_label("What is it for?").fill("A test")
    button(page, "Make a token").click()
    expect(page.locator("#secret")).to_contain_text("goboom_")
    check(page)


def test_the_api_docs_come_from_this_site_and_can_try_a_request(visit, demo):
    page = visit(demo.url, viewport=DESKTOP)
    link(page, "the API").click()
    page.get_by_text("List Players", exact=True).click()
    button(page, "Try it out").click()
    button(page, "Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("sample-badger")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert [address for address in loaded if not address.startswith(demo.url)] == []


@pytest.fixture
def long_records(demo):
    """Far more than a socket's buffers hold."""
    demo.sql("UPDATE games_round SET pack = pack || %s", "-" * 30_000)
    yield
    demo.sql("UPDATE games_round SET pack = rtrim(pack, '-')")


def test_downloads_that_nobody_reads_hold_up_no_page(demo, long_records):
    request = b"GET /history/export.jsonl HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with ExitStack() as stalled:
        for _ in range(6):
            reader = stalled.enter_context(socket.create_connection(("127.0.0.1", demo.port), 20))
            reader.sendall(request)
            assert reader.recv(15) == b"HTTP/1.1 200 OK"
        assert len(Visitor(demo).http.get("/history/export.csv").text.splitlines()) > 360
