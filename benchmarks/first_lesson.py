"""A teacher's first lesson in Chromium, from a new account to 30 children at their tables.

Each child has a browser of its own, and signs in by the code that is read from its card's picture.
"""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.rig.qr_codes import scan
from tests.rig.services import chromium
from tests.rig.site import Site

CHILDREN = 30


class Walk:
    """Counts presses, and prints those of each step with its seconds."""

    def __init__(self) -> None:
        self.presses = 0

    def press(self, page: Page, name: str) -> None:
        self.presses += 1
        named = page.get_by_role("button", name=name, exact=True)
        named.or_(page.get_by_role("link", name=name, exact=True)).last.click()

    @contextmanager
    def step(self, what: str) -> Iterator[None]:
        began, self.presses = time.monotonic(), 0
        yield
        print(f"{what:45} {self.presses:3} presses {time.monotonic() - began:6.1f} s", flush=True)


def teach(browser: Browser, url: str) -> None:
    walk, teacher = Walk(), browser.new_page()
    with walk.step("From the home page to an account"):
        teacher.goto(url)
        for name in ("Clubs", "Start a class", "Sign up"):
            walk.press(teacher, name)
        teacher.get_by_label("Username").fill("sample-teacher")
        for label in ("Password", "Password again"):
            teacher.get_by_label(label, exact=True).fill("knave of clubs")
        walk.press(teacher, "Sign up")
        teacher.get_by_label("The class's name").fill("Sample class")
    with walk.step("From a pasted list to printed cards"):
        names = (f"Sample {chr(65 + n % 26)}{'a' if n < 26 else 'e'}" for n in range(CHILDREN))
        teacher.get_by_label("The children").fill("\n".join(names))
        for name in ("Check the list", "Make their cards", "Print"):
            walk.press(teacher, name)
    addresses = scan(teacher.locator(".cards"))
    assert len(set(addresses)) == CHILDREN
    phones = [browser.new_page(viewport={"width": 360, "height": 660}) for _ in addresses]
    with walk.step("The children sign in, one after another"):
        for phone, address in zip(phones, addresses, strict=True):
            phone.goto(address)
            walk.press(phone, "Yes, that is me")
            expect(phone.get_by_role("heading", name=re.compile("Hello"))).to_be_visible()
    with walk.step("Until every child holds cards"):
        walk.press(teacher, "Next: play")
        expect(teacher.locator("#count-waiting strong")).to_have_text(str(CHILDREN))
        walk.press(teacher, "Seat whoever is here")
        for phone in phones:
            expect(phone.locator(".held").first).to_be_visible()
    expect(teacher.locator("#count-playing strong")).to_have_text(str(CHILDREN))


def main() -> None:
    expect.set_options(timeout=60_000)
    with (
        TemporaryDirectory() as folder,
        Site(Path(folder), pace=1, GOBOOM_LIMITS_FACTOR="1") as site,
        sync_playwright() as playwright,
    ):
        teach(playwright.chromium.launch(executable_path=chromium()), site.url)


if __name__ == "__main__":
    main()
