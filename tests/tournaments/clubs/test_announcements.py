import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.utils import timezone

from accounts.notifications import inbox
from accounts.signing_in.tokens import new_token
from games.tables import blocks
from goboom_site.personal.download import archive_of
from goboom_site.personal.erasing import erase
from tests.accounts.notifications.setups import titles
from tests.conftest import browser_of
from tests.rig.pages import Page
from tests.tournaments.setups import club_of
from tests.tournaments.week_setups import weekly
from tournaments.clubs import announcements


@pytest.fixture
def club(ann, ben):
    return club_of(ann, ben, public=True)


def test_sending_twice_posts_once_and_tells_the_members_while_it_stands(club, ann, ben, outsider):
    for _press in range(2):
        browser_of(ann).post(f"{club.get_absolute_url()}announcements/", {"words": "Tea\r\nat 7"})
    assert [titles(one) for one in (ann, ben, outsider)] == [[], ["News from Sample club"], []]
    assert inbox.news_for(ben)[0].message().note == "Tea at 7"
    announcements.delete(club.announcements.get(), ann)
    assert titles(ben) == []


def test_a_busy_days_eleventh_is_told_too(club, ann, ben):
    for number in range(11):
        announcements.post(club, ann, words=f"Round {number}")
    assert len(titles(ben)) == 11


def test_somebody_who_blocked_the_author_is_not_told(club, ann, ben):
    blocks.block(ben, ann)
    announcements.post(club, ann, words="Tea")
    assert titles(ben) == []


def test_the_clubs_page_shows_members_the_pinned_and_the_latest_while_it_is_fresh(
    club, ann, ben, client
):
    for words in ("Pinned one", "Older one", "Latest one"):
        announcements.post(club, ann, words=words, pinned=words == "Pinned one")

    def shown(browser):
        text = Page(browser.get(club.get_absolute_url())).text
        return [words for words in ("Pinned", "Older", "Latest") if f"{words} one" in text]

    assert (shown(browser_of(ben)), shown(client)) == (["Pinned", "Latest"], [])
    club.announcements.update(posted_at=timezone.now() - timedelta(days=15))
    assert shown(browser_of(ben)) == ["Pinned"]


def test_a_fourth_pin_is_refused_and_the_words_are_kept(club, ann):
    for words in "abc":
        announcements.post(club, ann, words=words, pinned=True)
    form = {"words": "A long notice", "pinned": "on"}
    text = Page(browser_of(ann).post(f"{club.get_absolute_url()}announcements/", form)).text
    assert "Unpin one first." in text
    assert "A long notice" in text
    assert club.announcements.count() == 3


def test_only_new_words_count_as_an_edit(club, ann):
    announcements.post(club, ann, words="Tea")
    announcements.edit(club.announcements.get(), ann, pinned=True, words="Tea")
    assert club.announcements.get().edited_at is None
    announcements.edit(club.announcements.get(), ann, pinned=True, words="Cake")
    assert club.announcements.exclude(edited_at=None).get().words == "Cake"


def test_the_author_downloads_them_and_erasure_leaves_them_to_the_club(club, ann):
    announcements.post(club, ann, words="Tea")
    details = json.loads(ZipFile(BytesIO(b"".join(archive_of(ann)))).read("account.json"))
    assert [one["words"] for one in details["announcements"]] == ["Tea"]
    erase(ann)
    assert list(club.announcements.values_list("author", "words")) == [(None, "Tea")]


def test_the_api_gives_members_more_than_outsiders(clock, club, ann, ben, client):
    made = weekly(club)
    announcements.post(club, ann, words="Tea")
    at, token = f"/api/v1/clubs/{club.code}/", {"Authorization": f"Bearer {new_token(ben, 'a')}"}
    (own,), (public,) = (
        client.get(f"{at}series", headers=one).json()["items"] for one in (token, {})
    )
    assert own == {
        **{"id": made.pk, "name": "Club night", "description": "", "venue": "The hall"},
        **{"repeat": "weekly", "first": "2030-03-04", "time": "19:00:00", "time_zone": "UTC"},
        **{"until": None, "next_date": "2030-03-04"},
    }
    assert public == own | {"venue": None}
    events = client.get("/api/v1/events", headers=token).json()["items"]
    assert {(one["series"], one["venue"]) for one in events} == {(made.pk, "The hall")}
    assert client.get(f"{at}announcements", headers=token).json()["items"][0]["text"] == "Tea"
    assert client.get(f"{at}announcements").status_code == 404
