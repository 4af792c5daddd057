"""An arena takes its players from table to table with no press."""

from playwright.sync_api import expect

from tests.browser.doing import button, check, post, resign, sign_up


def test_an_arena_is_made_joined_and_played_until_its_player_walks_off(visit, site):
    page = sign_up(visit, site, "Ann")
    club = post(page, f"{site.url}/clubs/new/", name="Sample club")
    page.goto(f"{club}events/new/")
    page.get_by_label("Name").fill("Sample arena")
    page.get_by_role("radio", name="Over days").check()
    expect(page.get_by_role("radio", name="1 day")).to_be_checked()
    page.get_by_role("radio", name="At one sitting").check()
    page.get_by_role("radio", name="Arena").check()
    expect(page.get_by_label("Rounds", exact=True)).to_be_hidden()
    button(page, "Make the tournament").click()
    expect(page.get_by_text("45 minutes at tables of 2 · Go Boom, 1 deal a match")).to_be_visible()
    event = page.url
    post(page, f"{event}start/")
    expect(page.get_by_role("timer")).to_contain_text("44:")
    button(page, "Join in").click()
    expect(page.locator("#table")).to_have_attribute("data-status", "playing")
    resign(page)
    page.get_by_role("link", name="Back to the tournament").click()
    expect(button(page, "Play again")).to_be_visible()
    check(page)
