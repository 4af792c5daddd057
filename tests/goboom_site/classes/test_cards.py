"""From a pasted list to cards, signing in by a card's QR code, and replacing one."""

import re
import threading
from functools import partial

import pytest
from django.test import Client, RequestFactory

from accounts import limits
from accounts.models import CardKey, GuardianLink, Player, PushSubscription
from accounts.signing_in.tokens import new_token
from games.display.qr import qr_code
from games.live.access import StreamAccess, revoked
from goboom_site.family import guardians
from goboom_site.personal.erasing import erase
from tests.conftest import account, browser_of
from tests.games.setups import together
from tests.goboom_site.classes.setups import Class, queries_of
from tests.rig.pages import Page
from tests.tournaments.clubs.test_roster import stored
from tests.tournaments.clubs.test_sign_in_cards import cards, send, working
from tournaments.clubs import membership, sign_in_cards
from tournaments.models import Club, Role


def who(client):
    return client.get("/me/").wsgi_request.user


def asked(secret, client=None):
    return (client or Client()).post("/card/", {"secret": secret})


def previewed(client, pasted, name="Owls"):
    return client.post("/clubs/new-class/", {"name": name, "pasted": pasted}, follow=True)


def imported(client, preview):
    page = Page(preview)
    form = {one["name"]: one["value"] for one in page.find(name="import") + page.find(name="since")}
    reading = preview.context["form"].initial
    form |= {name: value for name, value in reading.items() if value is not False}
    return client.post(preview.redirect_chain[-1][0], form, follow=True)


def test_two_presses_turn_a_pasted_list_into_children_with_cards(ann, in_process):
    client = browser_of(ann)
    preview = previewed(
        client, "Name\tClass\tAdult?\nMia Roe\t4a\t\nNoa Poe\t4A\tno\nMs Lee\t\tyes"
    )
    sheet = imported(client, preview)
    club = Club.objects.get(name="Owls", public=False)
    assert working(cards(sheet)) == [True, True]
    assert list(club.people.values_list("name", "group", "is_child", "player__parent")) == [
        ("Mia Roe", "4a", True, ann.pk),
        ("Noa Poe", "4a", True, ann.pk),
        ("Ms Lee", "", False, None),
    ]
    assert cards(imported(client, preview)) == cards(sheet), "a second press shows the same"


def test_going_back_to_mend_the_list_makes_no_second_club(ann, in_process):
    client = browser_of(ann)
    previewed(client, "Mai")
    imported(client, previewed(client, "Mia"))
    assert Club.objects.get().people.get().name == "Mia"
    previewed(client, "Noa")
    assert Club.objects.count() == 2


def test_going_back_from_the_cards_leads_to_the_class(ann, in_process):
    preview = previewed(client := browser_of(ann), "Mia")
    imported(client, preview)
    again = client.get(preview.redirect_chain[-1][0])
    assert again.get("Location") == f"{Club.objects.get().get_absolute_url()}class/"


def test_children_with_one_first_name_are_asked_for_by_different_names(owls):
    for name in ("Mia Roe", "Smith, Mia", "MIA Ray", "Pia Poe", "Quin A", "Quin B"):
        owls.club.people.create(name=name, is_child=True)
    owls.club.people.create(name="Noa Lee", nickname="Nono", is_child=True)
    sheet = owls.client.post(f"{owls.club.get_absolute_url()}roster/cards/class/")
    names = {card.person.name: card.person.player.name for card in sheet.context["chosen"].cards}
    assert names == {
        "Mia Roe": "Mia R (2)",
        "Smith, Mia": "Mia S",
        "MIA Ray": "MIA R",
        "Noa Lee": "Nono",
        "Pia Poe": "Pia",
        "Quin A": "Quin A",
        "Quin B": "Quin B",
    }
    assert owls["Mia"].name == "Mia"


def test_a_class_without_a_list_is_refused_and_keeps_its_name(ann):
    page = Page(previewed(browser_of(ann), " "))
    assert "paste a list" in page.text
    assert (page.find(name="name")[0]["value"], Club.objects.count()) == ("Owls", 0)


def test_the_missing_cards_are_made_without_touching_the_others(owls):
    owls.club.people.create(name="Pia", is_child=True)
    since = Page(owls.get()).find(tag="button", name="since")[0]["value"]
    address = f"{owls.club.get_absolute_url()}roster/cards/class/"
    assert len(cards(owls.client.post(address, {"since": since}, follow=True))) == 1
    assert [asked(owls.secret(name)).status_code for name in owls.cards] == [200] * 3
    other = browser_of(owls.teacher).post(address, {"since": since}, follow=True)
    assert "Every child has an account already" in Page(other).text


def test_each_card_has_its_own_code_whose_secret_is_stored_nowhere(ann, owls):
    ids = [card.person.pk for card in owls.cards.values()]
    sheet = owls.client.post(f"{owls.club.get_absolute_url()}roster/cards/", {"ids": ids})
    paths = [card.path for card in sheet.context["chosen"].cards]
    assert len({*paths}) == 3
    for path in paths:
        secret = re.fullmatch("/card/#([0-9a-f]{32})", path)[1]
        assert qr_code(f"http://testserver{path}") in sheet.content.decode()
        assert secret not in stored() + str([*CardKey.objects.values()]) + sheet.content.decode()


def test_a_card_names_its_child_and_signs_in_only_when_asked_to(ann):
    owls, client = Class(ann, "<b>Mia"), Client()
    assert "Are you <b>Mia?" in Page(asked(owls.secret("<b>Mia"), client)).text
    assert not who(client).is_authenticated
    assert who(owls.scanned("<b>Mia", client)) == owls["<b>Mia"]


def test_a_shared_tablet_says_who_is_signed_out_and_forgets_that_they_are_here(owls):
    tablet = owls.scanned("Mia")
    owls.arrive("Mia")
    assert "signed out" not in Page(asked(owls.secret("Mia"), tablet)).text
    assert "Mia is signed in here" in Page(asked(owls.secret("Noa"), tablet)).text
    assert who(owls.scanned("Noa", tablet)) == owls["Noa"]
    assert owls["Mia"].seen_at is None


def test_a_child_takes_over_none_of_the_tablets_guest_games(owls):
    tablet = Client()
    tablet.post("/play-now/")
    answer = tablet.post("/card/", {"secret": owls.secret("Mia"), "sure": "1"})
    assert answer.json() == {"next": "/"}
    assert not owls["Mia"].seats.exists()
    assert Player.objects.get(is_guest=True).seats.count() == 1


def test_a_grown_up_with_a_card_is_asked_about_the_guest(owls):
    person = owls.club.people.create(name="Gran")
    (card,) = sign_in_cards.make_cards(owls.club, owls.teacher, [person.pk])
    (tablet := Client()).post("/play-now/")
    answer = tablet.post("/card/", {"secret": card.path.partition("#")[2], "sure": "1"})
    assert answer.json() == {"next": "/account/guest/"}


def replaced(owls, name):
    person = owls.cards[name].person
    page = Page(owls.client.get(f"{owls.club.get_absolute_url()}roster/{person.pk}/"))
    form = {"ids": person.pk, "since": [one["value"] for one in page.find(name="since")]}
    return owls.client.post(f"{owls.club.get_absolute_url()}roster/cards/", form, follow=True)


def access_of(client):
    request = RequestFactory().get("/")
    request.session, request.user = client.session, who(client)
    return StreamAccess.of(request)


def test_replacing_one_card_ends_all_that_it_opened_and_nothing_else(owls):
    mias, noas = (owls.scanned(name) for name in ("Mia", "Noa"))
    streams = [access_of(mias), access_of(noas)]
    for client in (mias, noas):
        new_token(child := who(client), "Found")
        session = client.session.session_key
        PushSubscription.objects.create(player=child, session_id=session, endpoint=session)
    first = replaced(owls, "Mia")
    assert revoked(streams) == {streams[0]}
    assert [one.player for one in PushSubscription.objects.all()] == [owls["Noa"]]
    assert [owls[name].tokens.count() for name in ("Mia", "Noa")] == [0, 1]
    assert (who(mias).is_authenticated, who(noas)) == (False, owls["Noa"])
    old = asked(owls.secret("Mia"))
    assert (old.status_code, "There may be a new card for you" in Page(old).text) == (404, True)
    assert asked(owls.secret("Noa")).status_code == 200
    assert working(cards(first) + cards(replaced(owls, "Mia"))) == [False, True], "within the hour"


def test_once_a_parent_has_the_child_its_card_works_but_the_teacher_makes_no_other(owls, ben):
    owls.taken_by(ben, "Mia")
    address, ids = (
        f"{owls.club.get_absolute_url()}roster/cards/",
        owls.club.people.values_list("pk"),
    )
    for ticked, status in ((ids[:1], 422), (ids, 200)):
        answer = owls.client.post(address, {"ids": [pk for (pk,) in ticked]})
        assert answer.status_code == status
        assert "a parent now looks after: Mia." in Page(answer).text
    assert who(owls.scanned("Mia")) == owls["Mia"]
    assert Page(owls.get()).text.count("Replace a lost card") == 2


def test_a_sheet_says_when_its_next_cards_would_end_printed_ones(owls):
    replaced(owls, "Mia")
    (tile,) = (one for one in Page(owls.get()).find(tag="a") if "/cards/" in one["href"])
    sheet = owls.client.get(tile["href"])
    assert "2 people have cards already" in Page(sheet).text
    assert "Replace 2 cards" in Page(sheet).text
    assert "no card here yet" not in Page(sheet).text
    assert working(cards(send(owls.client, owls.club, sheet))) == [True] * 3


def test_a_colleague_neither_replaces_nor_erases_the_card_of_anothers_pupil(owls, ben):
    bens, roster = owls.organiser(ben), f"{owls.club.get_absolute_url()}roster/"
    owls.add("Pia", by=ben)
    mia, pia = (owls.cards[name].person.pk for name in ("Mia", "Pia"))
    for ids, status in (([mia], 422), ([mia, pia], 200)):
        answer = bens.post(f"{roster}cards/", {"ids": ids})
        assert answer.status_code == status
        assert "Only a child's own teacher can replace its card: Mia." in Page(answer).text
    assert len(cards(answer)) == 1
    assert bens.post(f"{roster}erase/", {"ids": [mia, pia]}).status_code == 403
    assert who(owls.scanned("Mia")) == owls["Mia"]
    assert Page(bens.get(owls.url)).text.count("Replace a lost card") == 1
    assert "Replace a lost card" not in Page(bens.get(f"{roster}{mia}/")).text
    owls.client.post(f"{roster}erase/", {"ids": [pia]})
    assert owls.club.people.count() == 3, "the owner answers for the whole roster"


def test_whoever_takes_the_class_over_replaces_its_cards(ann, ben, owls):
    owls.client = owls.organiser(ben)
    membership.set_role(owls.club, ann, ben.memberships.get().pk, Role.OWNER)
    membership.remove(owls.club, ann, ann.memberships.get().pk)
    assert working(cards(replaced(owls, "Mia"))) == [True]


@pytest.mark.django_db(transaction=True)
def test_a_new_card_does_not_undo_a_parent_who_comes_meanwhile(ann, ben, owls, monkeypatch):
    link, save = GuardianLink.objects.create(child=owls["Mia"]), Player.save
    is_read, has_come = threading.Event(), threading.Event()

    def late_save(player, **how):
        if not is_read.is_set():
            is_read.set()
            has_come.wait(0.3)  # in vain, if the child is locked
        save(player, **how)

    def come():
        is_read.wait(30)
        guardians.use_link(ben, link)
        has_come.set()

    monkeypatch.setattr(Player, "save", late_save)
    together(partial(sign_in_cards.make_cards, owls.club, ann, [owls.cards["Mia"].person.pk]), come)
    assert owls["Mia"].second_guardian == ben


@pytest.mark.parametrize("ending", ["password", "suspension", "erasure"])
def test_a_code_ends_with_the_password_beside_it(owls, ending):
    mia = owls["Mia"]
    if ending == "erasure":
        erase(mia)
        assert CardKey.objects.count() == 2
    elif ending == "password":
        mia.set_password("queen of hearts")
        mia.save()
    else:
        Player.objects.filter(pk=mia.pk).update(is_active=False)
    assert Client().post("/card/", {"secret": owls.secret("Mia"), "sure": "1"}).status_code == 404


def test_a_card_from_before_the_codes_still_works_by_typing(owls):
    CardKey.objects.all().delete()
    card, client = owls.cards["Mia"], Client()
    client.post("/sign-in/", {"username": card.username, "password": card.password})
    assert who(client) == owls["Mia"]
    assert Page(Client().get("/card/")).find(tag="a", href="/sign-in/", **{"class": "button wide"})


def test_past_the_limit_on_guesses_even_a_right_one_tells_nothing(owls, settings, monkeypatch):
    settings.LIMITS_FACTOR = 1
    monkeypatch.setattr(limits, "WRONG_CARDS", limits.WRONG_CARDS._replace(address=2))
    guesses = [owls.secret("Mia")] * 3 + ["", "\0" * 5000, owls.secret("Mia")]
    answers = [asked(secret) for secret in guesses]
    assert [one.status_code for one in answers] == [200, 200, 200, 404, 404, 429]
    assert "Mia" not in Page(answers[-1]).text


def test_the_club_leads_its_organisers_to_a_class_page_of_so_many_queries(ann, ben, owls):
    club = owls.club.get_absolute_url()
    assert Page(owls.client.get(club)).find(href=owls.url, **{"class": "tile"})
    assert not Page(owls.scanned("Mia").get(club)).find(href=owls.url)
    assert queries_of(owls.get) == queries_of(Class(ben, 12).get)


def test_a_club_of_mostly_adults_keeps_the_class_in_its_menu(owls):
    def links():
        found = Page(owls.client.get(owls.club.get_absolute_url())).find(href=owls.url)
        return [one.get("class") for one in found]

    owls.club.people.create(name="Gran")
    owls.club.members.create(player=account("Aunt"))
    assert links() == [None, "tile"]
    owls.club.people.create(name="Uncle")
    assert links() == [None]


def test_back_from_a_sheet_leads_to_where_its_people_are_listed(owls):
    def links(response):
        return [one["href"] for one in Page(response).find(tag="a")]

    club, gran = owls.club.get_absolute_url(), owls.club.people.create(name="Gran")
    assert links(replaced(owls, "Mia")) == [owls.url, f"{owls.url}play/"]
    mixed = {"ids": [gran.pk, owls.cards["Mia"].person.pk]}
    assert links(owls.client.post(f"{club}roster/cards/", mixed)) == [f"{club}roster/"]
    assert links(owls.post("year-end/links/")) == [f"{owls.url}year-end/"]
