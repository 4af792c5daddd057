from tests.conftest import PASSWORD, account, browser_of
from tests.rig.pages import Page


def test_nobody_but_the_owner_gets_a_backup(client, db):
    assert client.post("/backup/").url.startswith("/sign-in/")
    for player in (account("Ann"), account("Ben", is_staff=True)):
        assert browser_of(player).post("/backup/", {"password": PASSWORD}).status_code == 403


def test_the_owner_must_give_their_password_again(db):
    owner = browser_of(account("Maya", is_superuser=True))
    assert Page(owner.get("/backup/")).find(type="password")
    assert "required" in Page(owner.post("/backup/")).text
    assert "not your password" in Page(owner.post("/backup/", {"password": "a guess"})).text
