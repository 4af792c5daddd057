import pytest
from django.test import Client

from accounts.models import Player
from accounts.signing_in.owner_link import new_owner_link
from tests.accounts.test_accounts import sign_up
from tests.conftest import account, browser_of

pytestmark = pytest.mark.django_db


def owners():
    return [player.username for player in Player.objects.filter(is_superuser=True, is_staff=True)]


def test_the_link_makes_one_owner(client):
    link = new_owner_link()
    sign_up(client, path=link)
    assert client.get("/admin/").status_code == 200
    assert sign_up(Client(), "Second", path=link).status_code == 404
    assert owners() == ["Maya"]
    assert new_owner_link() is None


def test_a_used_link_stays_dead_if_the_owner_steps_down(client):
    link = new_owner_link()
    sign_up(client, path=link)
    Player.objects.update(is_superuser=False)
    assert client.get(link).status_code == 404


def test_a_mistake_in_the_form_does_not_use_the_link_up(client):
    link = new_owner_link()
    sign_up(client, path=link, password2="oops")
    sign_up(client, path=link)
    assert owners() == ["Maya"]


def test_somebody_who_has_signed_up_already_can_use_it(ann):
    link, client = new_owner_link(), browser_of(ann)
    client.get(link)
    assert owners() == []
    client.post(link)
    assert owners() == ["ann"]


def test_only_the_latest_link_works_and_only_while_there_is_no_owner(client):
    first, second = new_owner_link(), new_owner_link()
    assert [client.get(link).status_code for link in (first, second)] == [404, 200]
    account("Owner", is_superuser=True)
    assert client.get(second).status_code == 404
