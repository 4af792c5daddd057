"""Each child's progress, for those who look after it."""

import csv
from functools import partial
from random import Random

from django.utils import timezone

from games.models import Character
from games.tables import friendly, ladder, opening, presence
from games.tables.locking import locked_match
from goboom_site.demo.ladder import RUNGS, sample_climb
from goboom_site.demo.matches import play_out
from goboom_site.demo.puzzles import MISSED, TRIED, sample_puzzles
from goboom_site.demo.school import sample_class
from goboom_site.family.progress import Progress, progress_of
from tests.conftest import account, browser_of
from tests.goboom_site.classes.setups import Class, queries_of
from tests.rig.pages import Page


def rows_of(client, owls):
    text = client.get(f"{owls.url}progress.csv").getvalue().decode("utf-8-sig")
    return {row["name"]: row for row in csv.DictReader(text.splitlines())}


def finish(match):
    with locked_match(match.code) as locked:
        play_out(locked, Random(1))


def resign(match, player):
    presence.resign(match.code, player, match.seat_of(player.pk).pk)


def test_the_figures_are_what_each_child_has_done(owls):
    mia, noa, oli = map(owls.__getitem__, owls.cards)
    for _ in range(2):
        finish(opening.first_game(mia))
    resign(opening.first_game(mia, "duel"), mia)
    resign(friendly.deal_to([mia, noa], {"game": "classic"}), noa)
    sample_puzzles(mia)
    sample_climb(noa)
    resign(ladder.challenge(noa, list(Character)[RUNGS]), noa)
    rows = rows_of(owls.client, owls)
    assert rows["Mia"] == {
        "name": "Mia",
        "group": "",
        "lessons": "1",
        "lessons_finished": "Go Boom",
        "puzzles_tried": str(len(TRIED)),
        "puzzles_solved": str(len(TRIED) - len(MISSED)),
        "ladder_rungs": "0",
        "games_played": "1",
        "games_won": "1",
        "last_active": str(timezone.localdate()),
    }
    assert (rows["Noa"]["ladder_rungs"], rows["Noa"]["games_won"]) == (str(RUNGS), str(RUNGS))
    assert progress_of([oli.pk]) == {oli.pk: Progress()}
    assert "1 / 3 6 / 8 0 / 7 1 Noa" in Page(owls.get("progress/")).text


def test_only_a_childs_guardians_see_it(ann, ben, outsider, owls):
    colleague = owls.organiser(outsider)
    owls.add("Pia", by=outsider)
    owls.taken_by(ben, "Noa", joins=True)
    for client, names in (
        (owls.client, "Mia Noa Oli"),
        (colleague, "Pia"),
        (browser_of(ben), "Noa"),
    ):
        text = Page(client.get(f"{owls.url}progress/")).text
        assert [name for name in owls.cards if name in text] == names.split()
        assert [*rows_of(client, owls)] == names.split()
    assert owls.scanned("Mia").get(f"{owls.url}progress.csv").status_code == 403


def test_a_parent_outside_the_club_finds_it_on_the_childs_page(ben, owls):
    owls.taken_by(ben, "Mia")
    finish(opening.first_game(owls["Mia"]))
    page = Page(browser_of(ben).get(f"/family/{owls['Mia'].pk}/"))
    assert "1 / 3 Lessons finished Go Boom" in page.text


def test_the_file_keeps_names_as_text(ann):
    owls = Class(ann, "=1+1", group='@a,"b')
    assert [(row["name"], row["group"]) for row in rows_of(owls.client, owls).values()] == [
        ("'=1+1", "'@a,\"b")
    ]


def test_a_large_class_takes_no_more_queries(ann, ben):
    small, large = Class(ann, 2), Class(ben, 20)
    for name in list(large.cards)[:4]:
        finish(opening.first_game(large[name]))
    for page in ("progress/", "progress.csv"):
        assert queries_of(partial(small.get, page)) == queries_of(partial(large.get, page))


def test_the_demo_has_a_class_with_something_on_every_page(ann):
    club = sample_class([ann, account("Parent")])
    client, url = browser_of(ann), f"{club.get_absolute_url()}class/"
    for page, words in {
        "": "1 child has no card yet",
        "play/": "Finished",
        "progress/": "3 / 7",
        "year-end/": "a parent has taken them 1",
        "year-end/links/": "It works once",
    }.items():
        assert words in Page(client.get(url + page)).text
