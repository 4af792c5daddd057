from playwright.sync_api import expect

from tests.browser.doing import button, check, move_if_able, status
from tests.rig.services import eventually


def test_a_guest_takes_a_hint_against_the_master_and_then_reads_the_review(visit, site):
    page = visit(f"{site.url}/tables/new/?preset=quick")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("combobox", name="Seats").select_option("2")
    button(page, "Make the table").click()
    page.get_by_label("Master bot").check()
    with page.expect_request(
        lambda request: request.method == "POST" and "bots" in request.url
    ) as added:
        page.keyboard.press("Enter")
    assert "fill" not in added.value.url + added.value.post_data, "the form's first button"
    expect(page.get_by_text("Everyone is here")).to_be_visible()
    expect(page.locator("#seats")).to_contain_text("Master bot")
    site.sql("UPDATE games_match SET seed = %s", "8" * 64)  # where Ann blunders
    site.sql("UPDATE games_seat SET luck = ''")
    button(page, "Start").click()

    eventually(lambda: button(page, "Hint").count() or move_if_able(page))
    button(page, "Hint").click()
    expect(page.get_by_role("dialog")).to_contain_text("left out of the statistics")
    button(page, "Show the hint").click()
    expect(page.locator("#hinted")).to_contain_text(
        page.locator(".pointed").get_attribute("aria-label")
    )
    check(page)
    eventually(lambda: move_if_able(page) or status(page) == "finished", seconds=120)

    button(page, "Review").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("Luck or play?")).to_be_visible(timeout=120_000)
    check(page)
    page.get_by_role("link", name="See it on the table").first.click()
    expect(page.locator("#flag")).to_contain_text(
        page.locator(".better").get_attribute("aria-label")
    )
    check(page)
    cursor = page.locator("#now").get_attribute("x1")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#now")).not_to_have_attribute("x1", cursor)
    assert page.goto(f"{site.url}/strategy/").ok
    check(page)
