import pytest
from django.db import IntegrityError, transaction

from accounts.models import Player
from tests.conftest import PASSWORD, account, browser_of
from tests.rig.pages import Page

pytestmark = pytest.mark.django_db


def sign_up(client, username="Maya", path="/sign-up/", **fields):
    form = {"username": username, "password1": PASSWORD, "password2": PASSWORD} | fields
    return client.post(path, form)


def signed_in(client):
    return client.get("/account/").status_code == 200


def test_a_username_and_a_password_make_an_account_and_sign_it_in(client):
    sign_up(client)
    assert signed_in(client)
    player = Player.objects.get()
    assert (player.name, player.email, player.is_staff) == ("Maya", "", False)


@pytest.mark.parametrize("typed", ["maya", "MAYA", " Maya "])
def test_a_username_signs_in_whatever_the_letter_case(client, typed):
    Player.objects.create_user("Maya", password=PASSWORD)
    client.post("/sign-in/", {"username": typed, "password": PASSWORD})
    assert signed_in(client)


def test_a_wrong_password_is_refused(client, ann):
    response = client.post("/sign-in/", {"username": "ann", "password": PASSWORD.upper()})
    assert "do not go together" in Page(response).text
    assert not signed_in(client)


def test_signing_out_takes_a_post(ann):
    client = browser_of(ann)
    client.get("/sign-out/")
    assert signed_in(client)
    client.post("/sign-out/")
    assert not signed_in(client)


@pytest.mark.parametrize("twin", ["ann", "ANN", "ａｎｎ"])
def test_a_username_is_taken_in_every_case(client, ann, twin):
    assert Page(sign_up(client, twin)).text.count("That username is not available") == 1


def test_the_database_too_refuses_a_username_in_another_case(ann):
    with pytest.raises(IntegrityError), transaction.atomic():
        Player.objects.create_user("ANN")


@pytest.mark.parametrize("lookalike", ["аnn", "Αnn", "an\u200bn", "ånn", "ann:", "a nn", "раре"])
def test_a_lookalike_in_another_script_cannot_be_registered(client, lookalike):
    assert "Use only the letters a to z" in Page(sign_up(client, lookalike)).text
    assert not Player.objects.exists()


@pytest.mark.parametrize("name", ["Аня", "美咲", "علی\u200cرضا", "Zoë O'Neil", "👩\u200d🚀", "अनु"])
def test_a_display_name_may_use_any_script(client, name):
    sign_up(client, display_name=name)
    assert Player.objects.get().name == name


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"display_name": "a\nb"}, "line breaks"),
        ({"display_name": "\u202eann"}, "hidden control characters"),
        ({"display_name": "\u200b\u3164"}, "at least one letter"),
        ({"display_name": "x" * 41}, "at most 40"),
        ({"username": "x" * 31}, "at most 30"),
        ({"email": "maya@"}, "valid email"),
        ({"password2": "another one"}, "didn’t match"),
        ({"password1": "short", "password2": "short"}, "too short"),
        ({"password1": "password", "password2": "password"}, "too common"),
        ({"password1": "x1" * 129, "password2": "x1" * 129}, "at most 256"),
    ],
)
def test_bad_input_is_named_and_the_rest_is_kept(client, fields, reason):
    page = Page(sign_up(client, **fields))
    assert reason in page.text
    assert page.find(name="username", value=fields.get("username", "Maya"))
    assert not Player.objects.exists()


def test_a_family_can_share_an_address(client):
    account("Ann", email="family@example.com")
    sign_up(client, email="family@example.com")
    assert signed_in(client)


@pytest.mark.parametrize(
    ("onward", "lands"),
    [("/matches/", "/matches/"), ("//example.com/", "/"), ("https://example.com", "/"), ("x", "/")],
)
def test_signing_up_leads_on_only_within_the_site(client, onward, lands):
    assert sign_up(client, path=f"/sign-up/?next={onward}").url == lands


def test_a_player_changes_names_and_address_and_nothing_else(ann):
    form = {"display_name": "Annie", "email": "ann@example.com", "is_staff": "on", "username": "x"}
    browser_of(ann).post("/account/", form)
    assert list(Player.objects.values_list("username", "display_name", "email", "is_staff")) == [
        ("x", "Annie", "ann@example.com", False)
    ]


@pytest.mark.parametrize(("username", "kept"), [("BEN", "ann"), ("Ann", "Ann"), ("a b", "ann")])
def test_a_new_username_must_be_free_and_well_formed(ann, ben, username, kept):
    response = browser_of(ann).post("/account/", {"username": username})
    assert Player.objects.get(pk=ann.pk).username == kept
    assert response.status_code == (302 if username == kept else 200)
