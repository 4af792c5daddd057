"""An organiser who uploads lists to a running site, and the drills' loads of files."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from html import unescape
from io import BytesIO
from itertools import cycle
from threading import Event
from zipfile import ZipFile

import httpx

from tests.rig.browsers import PASSWORD
from tests.rig.drill import Drill
from tests.rig.faults import Fault
from tests.rig.hostile_files import LISTS
from tests.rig.loads import load


class Organiser:
    """A new account with a club of its own."""

    def __init__(self, url: str, name: str = "uploader") -> None:
        self.http = httpx.Client(
            base_url=url, follow_redirects=True, trust_env=False, verify=False, timeout=60
        )
        self.http.get("/sign-up/")
        self.post("/sign-up/", username=name, password1=PASSWORD, password2=PASSWORD)
        self.club = self.post("/clubs/new/", name="Sample club").url.path

    def post(self, path: str, file: bytes | None = None, **form: str) -> httpx.Response:
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"], "Origin": str(self.http.base_url)}
        files = {"file": file} if file else None
        return self.http.post(path, data=form, files=files, headers=headers).raise_for_status()

    def upload(self, data: bytes) -> str:
        """Upload a list, and return what the form or the preview says is wrong with it."""
        page = self.post(f"{self.club}roster/import/", data).text
        return unescape(" ".join(re.findall(r'class="error.*?</(?:ul|div)>', page, re.DOTALL)))

    def import_list(self, data: bytes) -> None:
        """Upload a list with a header, names and addresses, and import it."""
        preview = self.post(f"{self.club}roster/import/", data)
        (shown,) = re.findall(r'name="import" value="(\w+)"', preview.text)
        form = {"import": shown, "header": "on", "name": "0", "email": "1"}
        assert self.post(preview.url.path, None, **form).url.path == f"{self.club}roster/"


def of_drill(drill: Drill) -> list[Fault]:
    return [
        load("hostile lists are uploaded", _hostile_lists, drill),
        load("the longest list is imported", _longest_list, drill),
        load("the owner downloads backups", _backups, drill),
    ]


@contextmanager
def _repeating(*steps: Callable[[], None]) -> Iterator[None]:
    """Do each step again and again on a thread of its own, for the length of the block."""
    over = Event()

    def repeat(step: Callable[[], None]) -> None:
        while not over.is_set():
            step()

    with ThreadPoolExecutor() as threads:
        running = [threads.submit(repeat, step) for step in steps]
        try:
            yield
        finally:
            over.set()
    for one in running:
        one.result()


def _hostile_lists(drill: Drill) -> AbstractContextManager[None]:
    """Have two organisers share the hostile lists between them."""
    cases = cycle([(case.make(), case.cause) for case in LISTS])

    def upload(organiser: Organiser) -> None:
        data, cause = next(cases)
        assert cause in (said := organiser.upload(data)), said

    organisers = [Organiser(drill.site.url, name) for name in ("hostile1", "hostile2")]
    return _repeating(*(partial(upload, one) for one in organisers))


def _longest_list(drill: Drill) -> AbstractContextManager[None]:
    """Import 5,000 namesakes, who are the hardest to find on the roster."""
    rows = "".join(f"Sample,{number}@example.org\n" for number in range(5000))
    organiser = Organiser(drill.site.url, "importer")
    return _repeating(partial(organiser.import_list, f"Name,E-mail\n{rows}".encode()))


def _backups(drill: Drill) -> AbstractContextManager[None]:
    owner = Organiser(drill.site.url, "backer")
    drill.site.sql("UPDATE accounts_player SET is_superuser = true WHERE username = 'backer'")

    def download() -> None:
        with ZipFile(BytesIO(owner.post("/backup/", password=PASSWORD).content)) as backup:
            assert "manifest.json" in backup.namelist()

    return _repeating(download)
