"""Sign-in cards: showing them again, skipping people, and more than one sheet's worth."""

import re

import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.test import Client

from tests.conftest import browser_of
from tests.rig.pages import Page
from tests.tournaments.clubs.test_like_names import with_people
from tests.tournaments.clubs.test_roster import stored
from tournaments.clubs import people, sign_in_cards
from tournaments.models import Person, Role


def press(client, club, ticked, **form):
    form["ids"] = [person.pk for person in ticked]
    return client.post(f"{club.get_absolute_url()}roster/cards/", form, follow=True)


def cards(response):
    return re.findall(r"Username: (\S+) Password: (\S+)", Page(response).text)


def working(found):
    return [Client().login(username=name, password=word) for name, word in found]


def button(response):
    return {"since": Page(response).find(tag="button", name="since")[0]["value"]}


@pytest.mark.parametrize("form", [{}, {"since": 0}])
def test_pressing_again_shows_the_same_cards_and_no_password_is_stored(ann, form):
    (club, two), client = with_people(ann, "Al", "Bo"), browser_of(ann)
    first, again = (cards(press(client, club, two, **form)) for _ in range(2))
    assert (again, working(first)) == (first, [True, True])
    assert first[0][1] != first[1][1]
    assert not any(password in stored() + str(dict(client.session)) for _, password in first)


def test_the_cards_have_an_address_that_only_their_browser_can_use_for_an_hour(ann, monkeypatch):
    (club, two), client = with_people(ann, "Al", "Bo"), browser_of(ann)
    made = press(client, club, two, since=0)
    address = made.redirect_chain[-1][0]
    assert cards(client.get(address)) == cards(made) != []
    assert cards(browser_of(ann).get(address)) == []
    later = sign_in_cards.now() + sign_in_cards.SHOWN_FOR + 1
    monkeypatch.setattr(sign_in_cards, "now", lambda: later)
    assert "There are no cards to show" in Page(client.get(address)).text
    assert working(cards(made)) == [True, True]


def test_a_card_that_no_longer_works_is_not_shown_and_a_former_organiser_sees_none(ann):
    (club, two), client = with_people(ann, "Al", "Bo"), browser_of(ann)
    made = press(client, club, two, since=0)
    press(browser_of(ann), club, two[:1])
    assert cards(client.get(made.redirect_chain[-1][0])) == cards(made)[1:]
    club.members.filter(player=ann).update(role=Role.MEMBER)
    assert client.get(made.redirect_chain[-1][0]).status_code == 403


def test_a_lost_card_is_replaced_once_however_often_the_button_is_pressed(ann):
    (club, one), client = with_people(ann, "Al"), browser_of(ann)
    made = press(client, club, one, since=0)
    new, again = (cards(press(client, club, one, **button(made))) for _ in range(2))
    assert (again, working(cards(made) + new)) == (new, [False, True])


def test_a_press_that_is_overtaken_while_it_hashes_keeps_the_others_card(ann, monkeypatch):
    club, (person,) = with_people(ann, "Al")
    sheet, hash_it, other = sign_in_cards.Sheet(), sign_in_cards.make_password, []

    def overtaken(*arguments):
        monkeypatch.undo()
        other.extend(sign_in_cards.make_cards(club, ann, [person.pk], sheet))
        return hash_it(*arguments)

    monkeypatch.setattr(sign_in_cards, "make_password", overtaken)
    assert sign_in_cards.make_cards(club, ann, [person.pk], sheet) == other


def test_somebody_with_a_password_of_their_own_is_skipped_and_named(ann, ben):
    (club, two), client = with_people(ann, "Al", "<b>Ben & Co"), browser_of(ann)
    people.link(two[1], ben)
    made = press(client, club, two, since=0)
    assert working(cards(made)) == [True]
    for response in (made, press(client, club, two[1:], since=0)):
        assert "a password of their own: <b>Ben & Co." in Page(response).text
    assert type(ben).objects.get(pk=ben.pk).password == ben.password


def test_more_than_forty_are_made_in_turns_on_one_page(ann):
    club, everyone = with_people(ann, *(f"Sample {number:02}" for number in range(43)))
    first = press(client := browser_of(ann), club, everyone, since=0)
    assert "3 more people have no card here yet" in Page(first).text
    whole = cards(press(client, club, everyone, **button(first)))
    assert (whole[:40], working(whole)) == (cards(first), [True] * 43)


def send(client, club, response):
    """Press the button on a page of cards."""
    form = button(response)
    for field in Page(response).find(tag="input", type="hidden"):
        form.setdefault(field["name"], []).append(field["value"])
    return client.post(f"{club.get_absolute_url()}roster/cards/", form, follow=True)


@pytest.mark.parametrize("reloads", [False, True])
def test_the_next_cards_are_only_for_those_who_waited_however_late(ann, monkeypatch, reloads):
    club, everyone = with_people(ann, "Al", "Bo", "Cy", "Di", "Ed")
    monkeypatch.setattr(sign_in_cards, "MOST_AT_ONCE", 2)
    page = press(client := browser_of(ann), club, everyone, since=0)
    printed = cards(page)
    for _ in range(2):
        later = sign_in_cards.now() + sign_in_cards.SHOWN_FOR + 1
        monkeypatch.setattr(sign_in_cards, "now", lambda later=later: later)
        page = send(client, club, client.get(page.redirect_chain[-1][0]) if reloads else page)
        printed += cards(page)
    assert working(printed) == [True] * 5
    assert "4 earlier cards are no longer shown" in Page(page).text
    monkeypatch.setattr(sign_in_cards, "now", lambda: later + 1)
    page = client.get(page.redirect_chain[-1][0])
    send(client, club, page)  # new passwords
    assert working(printed) == [True] * 4 + [False]


def test_what_the_server_keeps_is_not_enough_to_show_a_card(ann):
    (club, two), client = with_people(ann, "Al", "Bo"), browser_of(ann)
    made = press(client, club, two, since=0)
    restored = Client()
    restored.cookies["sessionid"] = client.session.session_key
    assert cards(restored.get(made.redirect_chain[-1][0])) == []
    cookie = client.cookies["cards"]
    assert (cookie["httponly"], cookie["max-age"]) == (True, 3600)
    assert cookie.value not in stored() + str(dict(client.session))
    (other := browser_of(ann)).cookies["cards"] = cookie.value
    assert cards(other.get(made.redirect_chain[-1][0])) == []


def test_a_press_whose_answer_the_browser_drops_makes_no_card(ann):
    (club, one), client = with_people(ann, "Al"), browser_of(ann)
    client.post(f"{club.get_absolute_url()}roster/cards/", {"ids": one[0].pk, "since": 0})
    assert club.people.get().player is None
    del client.cookies["cards"]
    assert working(cards(press(client, club, one, since=0))) == [True]


def test_a_program_that_keeps_no_new_cookie_still_gets_its_cards(ann):
    (club, one), client = with_people(ann, "Al"), browser_of(ann)
    form = {"ids": one[0].pk, "since": 0}
    again = client.post(f"{club.get_absolute_url()}roster/cards/", form)["Location"]
    del client.cookies["cards"]
    assert working(cards(client.post(again, form))) == [True]


@pytest.mark.parametrize("count", [0, 201])
def test_too_few_or_too_many_ticks_are_refused(ann, count):
    club, everyone = with_people(ann, *["Sample"] * count)
    assert "Tick from 1 to 200" in Page(press(browser_of(ann), club, everyone)).text


def test_a_real_hash_fits_its_column_and_gives_its_salt_back():
    hasher, salt = Argon2PasswordHasher(), sign_in_cards.Sheet().new_salt()
    encoded = hasher.encode("sample", salt)
    assert len(encoded) <= Person._meta.get_field("card_hash").max_length
    assert (hasher.decode(encoded)["salt"], hasher.must_update(encoded)) == (salt, False)
