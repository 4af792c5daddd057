"""No route normalises long text, which takes a time that grows with the square of its length."""

import sys
import unicodedata
from urllib.parse import urlencode

import pytest

from tests.rig.hostile_files import MARKS
from tests.security.expected import EXPECTED
from tests.security.policy import DONE
from tests.security.walking import ask
from tests.security.world import ROLES

LONG = "a" + MARKS * 13_000  # also past the longest pattern that SQLite will match


@pytest.mark.process  # a hint comes from the bots' own process
def test_long_text_in_any_field_is_neither_normalised_nor_a_server_error(world, monkeypatch):
    normalize, lengths, faults = unicodedata.normalize, [0], []

    def noted(form, text):
        lengths.append(len(text))
        return normalize(form, text[:1000])

    for module in list(sys.modules.values()):
        if getattr(module, "__dict__", {}).get("normalize") is normalize:
            monkeypatch.setattr(module, "normalize", noted)

    query = urlencode({"q": LONG, "next": f"//{LONG}"})
    for row in (row for name, rows in EXPECTED.items() if name != "api" for row in rows):
        if "/roster/import/" in row.address:
            continue  # a list is read in a child process, and has tests of its own
        role = next((role for role in ROLES if row.post[role] == DONE), "member")
        requests = [("post", row.address, row.data | {name: LONG}) for name in row.data or ()]
        if "?" not in row.address:
            requests.append(("get", f"{row.address}?{query}", None))
        for method, address, data in requests:
            status = ask(world, role, method, address, data).status_code
            if status == 500 or max(lengths) > 1000:
                faults.append(f"{method} {row.address}: {status}, normalised {max(lengths)}")
            lengths[:] = [0]
    assert faults == []
