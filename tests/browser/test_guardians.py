"""A parent, a child and a grandmother, each on a phone."""

from playwright.sync_api import expect

from tests.browser.doing import add_child, button, check, join, sign_up


def test_a_parent_approves_a_grandmother_who_then_becomes_a_guardian(visit, site):
    parent = sign_up(visit, site, "Mum")
    add_child(parent, site, "Kit")
    parent.goto(f"{site.url}/tables/new/?preset=quick")
    button(parent, "Make the table").click()
    button(parent, "Seat here").click()
    gran = join(visit, parent.url, "Granny")
    expect(gran.locator("#seats")).to_contain_text("Mum")
    expect(gran.locator("#seats")).not_to_contain_text("Kit")
    expect(button(parent, "Approve for Kit")).to_be_visible()
    check(parent)
    button(parent, "Approve for Kit").click()
    expect(gran.locator("#seats")).to_contain_text("Kit")

    parent.goto(f"{site.url}/family/")
    parent.get_by_role("link", name="Kit").click()
    expect(parent.locator("#approved")).to_contain_text("Granny")
    button(parent, "Invite a second guardian").click()
    check(parent)
    link = parent.locator("#link").inner_text()
    parent.reload()
    expect(parent.locator("#link")).to_have_text(link)

    gran.goto(link)
    gran.get_by_role("main").get_by_role("link", name="Sign up").click()
    gran.get_by_label("Username").fill("granny")
    for label in ("Password", "Password again"):
        gran.get_by_label(label, exact=True).fill("knave of clubs")
    gran.keyboard.press("Enter")
    button(gran, "Accept").click()
    expect(gran.locator("#guardians")).to_contain_text("You and Mum look after this account.")
    expect(gran.locator("#in-play")).to_contain_text("Kit")
    check(gran)
