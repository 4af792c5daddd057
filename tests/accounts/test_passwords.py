import re

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from accounts.forms import ResetPasswordForm
from accounts.models import Token
from accounts.signing_in.tokens import new_token
from tests.accounts.test_accounts import signed_in
from tests.conftest import PASSWORD, account, browser_of
from tests.rig.pages import Page
from tests.rig.services import free_port

pytestmark = pytest.mark.django_db

NEW = {"new_password1": "queen of hearts", "new_password2": "queen of hearts"}


def has_new_password(player):
    player.refresh_from_db()
    return player.check_password("queen of hearts")


def test_changing_a_password_needs_the_old_one_and_signs_out_other_devices(ann):
    here, elsewhere = browser_of(ann), browser_of(ann)
    here.post("/account/password/", NEW | {"old_password": "a guess"})
    assert not has_new_password(ann)
    here.post("/account/password/", NEW | {"old_password": PASSWORD})
    assert has_new_password(ann)
    assert (signed_in(here), signed_in(elsewhere)) == (True, False)


def test_without_a_mail_server_nothing_promises_an_e_mail(client, mailoutbox):
    account("Ann", email="ann@example.com")
    assert "This site sends no e-mail." in Page(client.get("/sign-up/")).text
    page = Page(client.post("/forgot-password/", {"email": "ann@example.com"}))
    assert "This site does not send e-mail. Ask its owner" in page.text
    assert not page.find(name="email")
    assert not mailoutbox


def test_a_mailed_link_sets_a_new_password_once(client, settings, mailoutbox):
    settings.CAN_SEND_MAIL = True
    ann, ben = (account(name, email="family@example.com") for name in ("Ann", "Ben"))
    client.post("/forgot-password/", {"email": "Family@example.com"})
    assert len(mailoutbox) == 2
    (mail,) = [mail for mail in mailoutbox if '"ann"' in mail.body]
    link = re.search(r"http://testserver(\S+)", mail.body)[1]

    client.post(client.get(link).url, NEW)
    assert (has_new_password(ann), has_new_password(ben), signed_in(client)) == (True, False, True)
    assert "has been used already" in Page(client.get(link)).text


@pytest.mark.parametrize("address", ["ann@example.com", "nobody@example.com"])
def test_a_mail_server_that_is_down_is_admitted_whatever_the_address(client, settings, address):
    account("Ann", email="ann@example.com")
    settings.CAN_SEND_MAIL = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert "could not be sent" in Page(client.post("/forgot-password/", {"email": address})).text


def test_a_slow_mail_server_holds_up_only_one_request(client, settings, monkeypatch):
    def ask():
        return client.post("/forgot-password/", {"email": "ann@example.com"})

    meanwhile = []
    settings.CAN_SEND_MAIL = True
    monkeypatch.setattr(ResetPasswordForm, "save", lambda *_, **__: meanwhile.append(ask()))
    assert [ask().status_code for _ in range(2)] == [302, 302]
    assert "Another e-mail is being sent" in Page(meanwhile[0]).text


def test_the_owner_resets_a_password_in_the_admin_and_nobody_else_can(ann, ben):
    path = f"/admin/accounts/player/{ann.pk}/password/"
    form = {"password1": "queen of hearts", "password2": "queen of hearts"}
    browser_of(ben).post(path, form)
    assert not has_new_password(ann)

    owner = browser_of(account("Owner", is_staff=True, is_superuser=True))
    assert Page(owner.get("/admin/accounts/player/")).find(href=path)
    for page in ("add/", f"{ann.pk}/change/"):
        assert owner.get(f"/admin/accounts/player/{page}").status_code == 200
    assert owner.get(f"/admin/accounts/player/{ann.pk}/delete/").status_code == 403
    owner.post(path, form)
    assert has_new_password(ann)


def owner_sets_password(player):
    owner = browser_of(account("Owner", is_staff=True, is_superuser=True))
    form = dict.fromkeys(["password1", "password2"], "queen of hearts")
    owner.post(f"/admin/accounts/player/{player.pk}/password/", form | {"usable_password": "true"})


def test_a_reset_revokes_tokens_whether_by_mail_or_by_the_owner(client, ann, ben, outsider):
    for player in (ann, ben, outsider):
        new_token(player, "Sample")
    id, key = urlsafe_base64_encode(b"%d" % ann.pk), default_token_generator.make_token(ann)
    client.post(client.get(f"/new-password/{id}/{key}/").url, NEW)
    owner_sets_password(ben)
    assert [token.player for token in Token.objects.all()] == [outsider]


@pytest.mark.parametrize("revoke", [True, False])
def test_a_change_offers_to_revoke_tokens(ann, revoke):
    own = browser_of(ann)
    assert not Page(own.get("/account/password/")).find(name="revoke_tokens")
    new_token(ann, "Sample")
    assert Page(own.get("/account/password/")).find(name="revoke_tokens")
    own.post("/account/password/", NEW | {"old_password": PASSWORD, "revoke_tokens": revoke})
    assert (has_new_password(ann), ann.tokens.exists()) == (True, not revoke)


def test_reloading_the_page_makes_no_second_token(ann):
    first, again = (browser_of(ann).post("/account/tokens/", {"name": "Sample"}) for _ in "12")
    assert (bool(Page(first).find(id="secret")), ann.tokens.count()) == (True, 1)
    assert "already have a token of that name" in Page(again).text


def test_the_owners_reset_lifts_a_lockout(client, ann, settings):
    settings.LIMITS_FACTOR = 1
    for _ in range(11):
        last = client.post("/sign-in/", {"username": "ann", "password": "a guess"})
    assert last.status_code == 429
    owner_sets_password(ann)
    client.post("/sign-in/", {"username": "ann", "password": "queen of hearts"})
    assert signed_in(client)


def test_only_the_right_password_learns_of_a_suspension(client):
    account("Ann", is_active=False)
    for password, reason in (("a guess", "do not go together"), (PASSWORD, "is suspended")):
        assert (
            reason in Page(client.post("/sign-in/", {"username": "ann", "password": password})).text
        )
        assert not signed_in(client)
