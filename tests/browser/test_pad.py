"""Nothing that is typed on a pad or a slip is lost, whatever is pressed and whoever else types."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.doing import button, check, sign_up

# Seven tables of three, each to play four deals.
EVENING = """
import json
from accounts.models import Player
from tests.tournaments.room_setups import evening, published
owner = Player.objects.named("Organiser").get()
event = evening(owner, ", ".join(f"Sample{n}" for n in range(21)), table_size=3, round_minutes=20,
    options={"game": "classic", "rounds": 4})
at = event.get_absolute_url()
print(json.dumps([{
    "desk": f"{at}desk/", "slip": f"{at}tables/{t.pk}/slip/",
    "correct": f"{at}tables/{t.pk}/correct/",
    "pad": f"{t.assignments.first().entrant.get_absolute_url()}pad/{t.pk}/",
} for t in published(event, owner)]))
"""


@pytest.fixture(scope="module")
def signed_in():
    return {}


@pytest.fixture
def staff(visit, site, signed_in):
    """Opens an address as the organiser."""
    if not signed_in:
        signed_in.update(sign_up(visit, site, "Organiser").context.storage_state())

    def open_page(address):
        page = visit(address, storage_state=signed_in)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    return open_page


@pytest.fixture(scope="module")
def tables():
    return []


@pytest.fixture
def table(site, staff, tables):
    """The addresses of a table that no other test has used."""
    if not tables:
        tables += json.loads(site.goboom("shell", "--no-imports", "-c", EVENING).stdout)
    return {name: site.url + path for name, path in tables.pop(0).items()}


@pytest.fixture
def pad(site, staff):
    page = staff(f"{site.url}/pad/")
    page.get_by_label("The other players").fill("Sample Nan\nSample Pop")
    button(page, "Start scoring").click()
    expect(page.get_by_text("Deal 1: who")).to_be_visible()
    page.wait_for_load_state()
    return page


def field(page, name):
    return page.locator(f"[name={name}]")


def type_deal(page, *held):
    """The first player goes Boom."""
    page.wait_for_load_state()
    page.locator(".booms label").first.click()
    for seat, total in enumerate(held, start=1):
        field(page, f"hand-{seat}").fill(total)


def save_deal(page, number, *held):
    type_deal(page, *held)
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"Deal {number + 1}: who")).to_be_visible()
    page.wait_for_load_state()


def type_row(page, name, *figures):
    page.wait_for_load_state()
    for seat, figure in enumerate(figures):
        field(page, f"{name}-{seat}").fill(figure)


def last_sheet(site):
    return json.loads(site.sql("SELECT CAST(sheet AS TEXT) FROM games_pad ORDER BY id")[-1][0])


def test_enter_saves_places_and_saves_them_again_when_they_are_retyped(pad, site):
    address = pad.url
    pad.get_by_text("Enter only the final places").click()
    for places in ("123", "321"):
        type_row(pad, "place", *places)
        pad.keyboard.press("Enter")
        expect(pad).to_have_url(re.compile("/scores/$"))
        assert last_sheet(site)["places"] == list(map(int, places))
        pad.goto(address)


def test_a_half_typed_deal_outlives_another_deal_a_reload_and_an_error_page(pad, site):
    save_deal(pad, 1, "5", "6")
    type_deal(pad, "7")
    pad.get_by_role("button", name="Cards of Sample Pop").click()
    button(pad, "king of spades").click()
    pad.get_by_role("link", name="Deal 1").click()
    expect(pad.get_by_text("What you typed for deal 2 is not saved yet")).to_be_visible()
    pad.go_back()
    pad.reload()
    expect(pad.get_by_text("What you typed earlier is back")).to_be_visible()
    for status in (500, 200):  # the second as a Wi-Fi network's own page
        pad.route(pad.url, lambda route, _, status=status: route.fulfill(status=status), times=1)
        with pad.expect_response(pad.url):
            button(pad, "Save the deal").click()
        expect(pad.get_by_text("did not get through")).to_be_visible()
    button(pad, "Save the deal").click()
    expect(pad.get_by_text("Deal 3: who")).to_be_visible()
    pad.wait_for_load_state()
    assert last_sheet(site)["deals"] == [["0", "5", "6"], ["0", "7", "K♠"]]
    expect(pad.locator(".caution:visible")).to_have_count(0)


def test_a_second_phone_is_shown_both_deals_and_enter_does_not_choose(pad, staff, site):
    other = staff(pad.url)
    save_deal(pad, 1, "11", "12")
    type_deal(other, "21", "22")
    for _ in range(2):
        with other.expect_response(other.url):
            field(other, "hand-2").press("Enter")
        expect(other.get_by_text("changed on another phone")).to_be_focused()
    expect(other.locator("#question tr").last).to_have_text(re.compile(r"Sample Pop\s+12\s*22"))
    check(other)
    button(other, "Add mine as deal 2").click()
    expect(other.get_by_text("Deal 3: who")).to_be_visible()
    assert last_sheet(site)["deals"] == [["0", "11", "12"], ["0", "21", "22"]]


@pytest.mark.parametrize("is_at_home", [True, False])
def test_a_second_phone_is_still_asked_after_a_reload(request, staff, is_at_home):
    use = request.getfixturevalue
    first = use("pad") if is_at_home else staff(use("table")["pad"])
    other = staff(address := first.url)
    type_deal(other, "21", "22")
    save_deal(first, 1, "11", "12")
    for _ in range(2):  # the second time, the question is showing
        other.goto(address)
        other.get_by_text("What you typed for deal 1").click()
        expect(other.get_by_text("What you typed earlier is back")).to_be_visible()
        field(other, "hand-2").fill("23")
        button(other, "Save the deal").click()
        expect(other.locator("#question tr").last).to_have_text(re.compile(r"12\s*23"))
    button(other, "Replace deal 1 with mine").click()
    expect(other.get_by_text("Deal 2: who")).to_be_visible()


def test_a_short_slip_is_not_saved_by_enter_and_its_figures_outlive_an_absence(table, staff):
    slip = staff(table["slip"])
    type_row(slip, "deal-1", "0", "5", "9")
    for _ in range(2):
        with slip.expect_response(slip.url):
            slip.keyboard.press("Enter")
        expect(slip.get_by_text("only 1 deal of 4")).to_be_visible()
        expect(field(slip, "deal-2-0")).to_be_focused()
    slip.get_by_text("Somebody did not play").click()
    slip.locator("[name=chair]").nth(1).click()
    expect(slip.get_by_text("What you typed earlier is back")).to_be_visible()
    expect(field(slip, "deal-1-1")).to_have_value("9")
    slip.get_by_role("button", name="did play after all").click()
    expect(field(slip, "deal-1-2")).to_have_value("9")
    expect(field(slip, "deal-1-1")).to_have_value("5")
    button(slip, "Save the result").click()
    button(slip, "Save it as it stands").click()
    expect(slip.get_by_text("is saved. First")).to_be_visible()

    slip.goto(table["correct"])
    type_row(slip, "deal-1", "0", "15")
    slip.get_by_label("Reason").fill("Sample reason")
    slip.reload()
    expect(field(slip, "deal-1-1")).to_have_value("15")
    slip.get_by_label("Reason").press("Enter")
    button(slip, "Apply").click()
    expect(slip.get_by_text("14 → 24")).to_be_visible()
    slip.goto(table["correct"])
    expect(slip.get_by_label("Reason")).to_be_empty()


def test_a_pad_learns_that_its_table_has_a_result_and_keeps_what_was_typed(table, staff, visit):
    phone, slip = visit(table["pad"]), staff(table["slip"])
    type_deal(phone, "7", "8")
    type_row(slip, "place", *"123")
    slip.keyboard.press("Enter")
    expect(phone.get_by_text("This table has its result now")).to_be_visible()
    button(phone, "Save the deal").click()
    expect(phone.locator("#refused")).to_contain_text("That table already has its result.")
    expect(field(phone, "hand-2")).to_have_value("8")


def test_a_pad_offers_to_send_when_the_clock_runs_out(table, visit):
    phone = visit("about:blank")
    phone.clock.install()
    phone.goto(table["pad"])
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"^(1\d|20):\d\d$"))
    expect(button(phone, "Send the scores as they stand")).to_be_hidden()
    phone.context.set_offline(True)  # or the site would say that there is time left
    phone.route("**/pad/**", lambda route: route.abort())
    phone.clock.fast_forward("21:00")
    expect(button(phone, "Send the scores as they stand")).to_be_visible()


def test_call_time_and_more_time_reach_a_pad_that_is_being_typed_in(table, staff, visit):
    phone, desk = visit(table["pad"]), staff(table["desk"])
    send = button(phone, "Send the scores as they stand")
    type_deal(phone, "7", "1")
    button(desk, "Call time").click()
    expect(send).to_be_visible()
    desk.reload()
    button(desk, "Give").click()
    expect(send).to_be_hidden()
    button(desk, "Call time").click()
    expect(phone.get_by_text("Time! Finish the deal.")).to_be_visible()
    phone.keyboard.type("2")
    expect(field(phone, "hand-2")).to_have_value("12")
    check(phone)
    send.click()
    expect(phone.locator("#own")).to_contain_text("held 12")
