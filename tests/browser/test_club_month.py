"""A club's month, on the organiser's laptop and a parent's phone. The manual gives its presses."""

import re
from datetime import UTC, datetime, timedelta

import httpx
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.doing import add_child, button, check, post, sign_up


class Hand:
    """Counts the presses of links, buttons and choices. Typing is not counted."""

    def __init__(self, page):
        self.page, self.presses = page, 0
        page.on("dialog", self._confirm)

    def _confirm(self, dialog):
        self.presses += 1
        dialog.accept()

    def press(self, *labels, within="body"):
        for label in labels:
            words = self.page.locator(within).get_by_text(label, exact=True)
            words.locator("visible=true").first.click()
            self.presses += 1

    def type(self, label, text):
        self.page.get_by_label(re.compile(f"^{label}")).first.fill(text)

    def took(self):
        """Return the presses since this was last asked."""
        self.page.wait_for_load_state()
        presses, self.presses = self.presses, 0
        return presses


def test_a_month_from_the_first_date_to_the_final(visit, site):
    laptop, phone = sign_up(visit, site, "Ann"), sign_up(visit, site, "Ben")
    laptop.set_viewport_size(DESKTOP)
    ann, ben = Hand(laptop), Hand(phone)
    club = post(laptop, f"{site.url}/clubs/new/", name="Sample club")
    laptop.goto(f"{club}members/")
    post(phone, laptop.locator("#invite").inner_text())
    add_child(phone, site, "Kit")
    ((kit,),) = site.sql("SELECT id FROM accounts_player WHERE display_name = 'Kit'")
    post(phone, f"{club}add-child/", id=kit)
    first = datetime.now(UTC) + timedelta(days=3)

    laptop.goto(club)
    ann.press("Organise", "New season")
    ann.type("Name", "Spring")
    ann.press("Save")
    assert ann.took() == 3

    laptop.goto(club)
    ann.press("Organise", "New tournament", "In a room, with real cards")
    ann.type("Name", "Club night")
    ann.type("Venue", "The hall")
    ann.type("Starts at", f"{first:%Y-%m-%d}T19:00")
    ann.type("Rounds", "1")
    laptop.get_by_label("Repeats").select_option(label="Every week")
    ann.presses += 1
    ann.press("Make the tournament")
    assert ann.took() == 5
    dates, series = laptop.locator("#dates > li"), laptop.url
    expect(dates).to_have_count(8)

    ann.press("Skip", within="#dates > li:nth-child(2)")
    expect(dates.nth(1)).to_contain_text("Cancelled")
    assert ann.took() == 2
    ann.press("Move", within="#dates > li:nth-child(3)")
    ann.type("Starts at", f"{first + timedelta(days=15):%Y-%m-%d}T18:00")
    ann.press("Save")
    expect(dates.nth(2)).to_contain_text("18:00 Moved")
    assert ann.took() == 2

    laptop.goto(club)
    ann.press("Organise", "Announce something")
    ann.type("Announcement", "Bring a pack. https://example.org/rules")
    ann.press("Post, and tell the members")
    assert ann.took() == 3
    phone.goto(f"{site.url}/inbox/")
    expect(phone.get_by_text("News from Sample club")).to_have_count(1)

    # The parent answers for both, and the organiser's open page follows.
    laptop.goto(series)
    dates.first.get_by_role("link").first.click()
    phone.goto(club)
    for name in ("Ben", "Kit"):
        ben.press("Coming", within=f"[role=group][aria-label={name}]")
        expect(laptop.locator("#entrants")).to_contain_text(name)
    assert ben.took() == 2
    expect(phone.locator("[aria-pressed=true]")).to_have_count(2)
    check(phone)
    button(laptop, "Maybe").click()
    expect(laptop.locator("#said-maybe")).to_have_text("Ann")

    ben.press("Put the dates in my calendar", "Make my calendar's address")
    feed = httpx.get(phone.locator("#calendar-address").inner_text(), trust_env=False).text
    assert ben.took() == 2
    assert re.findall(r"STATUS:(\w+)", feed)[-3:] == ["TENTATIVE", "CANCELLED", "CONFIRMED"]

    ann.press("The door", "Tick in all who are coming")
    expect(laptop.locator("#here")).to_contain_text("Here: 2")
    assert ann.took() == 2
    ann.press("Organiser's desk", "Start now", "Publish round 1")
    desk = laptop.url
    laptop.get_by_role("link", name="Enter the slips").first.click()
    for deal in range(1, 5):
        for seat, held in enumerate("05"):
            laptop.locator(f"[name=deal-{deal}-{seat}]").fill(held)
    laptop.keyboard.press("Enter")
    expect(laptop).to_have_url(desk)
    expect(laptop.locator("#desk")).to_contain_text("is over")
    ann.took()

    laptop.goto(club)
    ann.press("The whole table", "Hold a final", "Make the tournament", "Enter them")
    expect(laptop.locator("#entrants")).to_contain_text("Entrants: 2 of 2")
    assert ann.took() == 4
