"""A teacher's first lesson, with cards that are read from their pictures."""

from playwright.sync_api import expect

from tests.browser.doing import button, check, sign_up
from tests.rig.qr_codes import scan


def test_from_a_pasted_list_to_a_table_by_way_of_a_shared_tablet(visit, site):
    teacher = sign_up(visit, site, "teacher")
    teacher.goto(f"{site.url}/clubs/new-class/")
    teacher.get_by_label("The class's name").fill("Owls")
    teacher.get_by_label("The children").fill("Mia Roe\nNoa Poe")
    button(teacher, "Check the list").click()
    button(teacher, "Make their cards").click()
    (mias,), (noas,) = (scan(teacher.locator(".cards section").nth(n)) for n in range(2))
    teacher.get_by_role("link", name="Next: play").click()

    tablet, sent = visit("about:blank"), []
    tablet.on("request", lambda one: sent.append(one.url.partition("#")[0] + str(one.headers)))
    tablet.goto(mias)
    expect(tablet.get_by_role("heading", name="Are you Mia?")).to_be_visible()
    check(tablet)
    button(tablet, "Yes, that is me").click()
    expect(teacher.locator("#children-waiting")).to_contain_text("Mia Roe")
    button(teacher, "Seat whoever is here").click()
    expect(tablet.locator(".held").first).to_be_visible()

    tablet.goto(noas)
    expect(tablet.get_by_text("Mia is signed in here")).to_be_visible()
    history = tablet.context.new_cdp_session(tablet).send("Page.getNavigationHistory")
    left_behind = [*sent, *(entry["url"] for entry in history["entries"]), site.output()]
    assert [one for one in (mias, noas) if one.partition("#")[2] in " ".join(left_behind)] == []
    button(tablet, "Yes, that is me").click()
    expect(teacher.locator("#children-waiting")).to_contain_text("Noa Poe")
    expect(teacher.locator("#in-trouble")).to_contain_text("Mia Roe, table 1")
    check(teacher)
