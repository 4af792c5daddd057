import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.games.engine.positions import dealt
from tests.rig.site import ROOT
from tests.rig.visitors import Visitor


@pytest.fixture(scope="module")
def token(site):
    owner, password = Visitor(site), "knave of clubs"
    owner.post("/sign-up/", username="robot", password1=password, password2=password)
    owner.post("/account/bot/", sure="on")
    return re.search(r"goboom_\w{40}", owner.post("/account/tokens/", name="Test").text)[0]


def test_the_manuals_bot_plays_a_match_to_its_end(site, token):
    (program,) = re.findall(r"```py\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    assert len(program.splitlines()) <= 30
    settings = {"GOBOOM_TOKEN": token, "GOBOOM_SITE": site.url}
    done = subprocess.run(
        [sys.executable, "-c", program], env=settings, capture_output=True, text=True, timeout=90
    )
    assert re.fullmatch(r"Place [12] of 2: http://\S+/scores/\n", done.stdout), done.stderr
    assert {bot for (bot,) in site.sql("SELECT bot FROM games_move")} == {"", "strong"}


def test_waiting_bots_hold_no_thread_and_wake_on_their_turn(site, token):
    headers = {"Authorization": f"Bearer {token}"}
    bot = httpx.Client(base_url=f"{site.url}/api/v1/", headers=headers, trust_env=False, timeout=30)
    ann = Visitor(site)
    table = ann.post("/tables/new/", name="Ann", preset="quick").url.path
    bot.post(f"{table}sit").raise_for_status()
    ann.post(f"{table}start/")
    site.rig(table, dealt("5D 2D", "9D KS"))
    with ThreadPoolExecutor(8) as threads:  # more than the site has
        waits = [threads.submit(bot.get, f"{table}turn") for _ in range(8)]
        assert bot.get(f"{table}turn?seconds=1").json()["view"]["legal"] == []
        assert not any(wait.done() for wait in waits)
        ann.move_if_able(table)
        assert [wait.result(10).json()["view"]["legal"] for wait in waits] == [["9D"]] * 8
