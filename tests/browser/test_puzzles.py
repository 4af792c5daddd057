from playwright.sync_api import expect

from games.exercises.stock import SEED
from games.puzzles.composer import compose
from tests.browser.doing import button, check


def test_a_visitor_goes_wrong_has_it_taken_back_and_solves_the_puzzle_by_keyboard(visit, site):
    first, page = compose(SEED, 1), visit(f"{site.url}/puzzles/")
    right, prompt = page.locator(f"[value='{first.answer}']"), page.locator("#prompt")
    page.locator(f".held:not([value='{first.answer}'])").click()
    expect(prompt).to_contain_text("Let's take that back.")
    button(page, "Skip").click()
    expect(prompt).to_contain_text("Try another card.")
    page.reload()
    check(page)
    right.press("Enter")
    expect(prompt).to_contain_text("Keep going!")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Next puzzle")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Puzzle 6")


def test_an_enter_that_comes_too_late_for_skip_plays_no_card(visit, site):
    first, page, posts = compose(SEED, 1), visit(f"{site.url}/puzzles/"), []
    page.clock.install()
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.locator(f".held:not([value='{first.answer}'])").press("Enter")
    button(page, "Skip").focus()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    while button(page, "Skip").count():
        page.clock.run_for(200)
    expect(page.locator(".held:focus")).to_have_count(1)
    page.keyboard.press("Enter")
    page.clock.resume()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert len(posts) == 1
