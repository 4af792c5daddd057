"""The pad asks before it drops what was typed, on this phone or on another."""

import pytest
from django.http import QueryDict

from games.models import Match, Pad
from games.pad.lineup import lineup_of, reseated
from games.pad.questions import what_is_missing
from tests.conftest import browser_of
from tests.games.pad.phones import Phone
from tests.games.pad.test_pad import deal, sheet, start

A, B, C = "0|5|6", "7|0|8", "9|10|0"


@pytest.fixture
def phone(ann):
    """Opens the same new pad each time, once these deals have been added to it."""
    client = browser_of(ann)
    address = start(client)

    def open_pad(*deals, query=""):
        for hands in deals:
            assert Phone(client, address).press(hands, do="deal")
        return Phone(client, address, query)

    return open_pad


def deals():
    return ["|".join(hands) for hands in Pad.objects.get().sheet.get("deals", [])]


def places():
    return "".join(map(str, Pad.objects.get().sheet.get("places", [])))


@pytest.mark.parametrize("do", ["deal", "finish", "places"])
def test_places_count_whichever_button_sends_them(phone, do):
    for typed in ("123", "321"):
        one = phone()
        for _ in range(2):
            assert one.press(places=typed, do=do)
        assert places() == typed
    assert [seat.place for seat in Match.objects.get().seated] == [3, 2, 1]


def test_half_the_places_are_kept_with_the_reason(phone):
    one = phone()
    assert not one.press(places="21", do="deal")
    assert "Give everyone a place" in one.page.text
    assert (one.field("place-0"), one.page.find(tag="details")[0].get("open", "no")) == ("2", None)


@pytest.mark.parametrize(
    ("do", "hands", "answer", "kept"),
    [
        ("deal", B, "deal", ([A, B], "")),
        ("places", B, "add", ([A, B], "")),
        ("deal", "", "places", ([], "321")),
        ("finish", "", "finish", ([A], "")),
        ("places", "", "places", ([], "321")),
    ],
)
def test_places_beside_deals_are_asked_about(phone, do, hands, answer, kept):
    one = phone(A)
    assert not one.press(hands, "321", do=do)
    assert "either deals or final places" in one.page.text
    assert (deals(), one.field("place-0")) == ([A], "3")
    assert one.press(answer=answer)
    assert (deals(), places()) == kept


@pytest.mark.parametrize(("answer", "kept"), [("deal", [B]), ("add", [A, B])])
def test_a_second_phone_chooses_and_its_choice_twice_is_as_once(phone, answer, kept):
    late = phone()
    phone(A)
    assert not late.press(B, do="deal")
    assert "Deal 1 on the sheet Your deal Ann Boom 7 Nan 5 Boom Pop 6 8" in late.page.text
    assert (deals(), late.answers) == ([A], ["deal", "add"])
    for _ in range(2):
        assert late.press(answer=answer)
    assert deals() == kept


def test_an_answer_to_a_sheet_that_has_changed_again_is_asked_again(phone):
    late = phone()
    phone(A)
    late.press(B, do="deal")
    phone(C)
    assert not late.press(answer="add")
    assert late.press(answer="add")
    assert deals() == [A, C, B]


def test_a_refusal_does_not_count_as_having_seen_the_other_phones_deal(phone):
    late = phone()
    phone(A)
    assert not late.press(B, places="9", do="deal")
    assert not late.press(places=[""], do="deal")
    assert (deals(), late.answers) == ([A], ["deal", "add"])


@pytest.mark.parametrize(
    ("query", "press", "answer", "kept"),
    [
        ("?deal=1", {"hands": "0|1|2", "do": "deal"}, "deal", ["0|1|2", C]),
        ("?deal=1", {"do": "remove"}, "remove", [C]),
        ("", {"do": "finish"}, "finish", [B, C]),
        ("", {"hands": "0|1|2", "do": "finish"}, "add", [B, C, "0|1|2"]),
        ("", {"places": "123", "do": "places"}, "places", []),
    ],
)
def test_a_stale_page_changes_nothing_without_asking(phone, query, press, answer, kept):
    stale = phone(A, B, query=query)
    assert phone(query="?deal=1").press(do="remove")
    phone(C)
    assert not stale.press(**press)
    assert "changed on another phone" in stale.page.text
    assert (deals(), Match.objects.count(), answer in stale.answers) == ([B, C], 0, True)
    assert stale.press(answer=answer)
    assert deals() == kept


def test_a_deal_stays_on_the_page_when_another_phone_has_ended_the_match(phone):
    late = phone()
    phone().press(places="123", do="places")
    assert not late.press(A, do="deal")
    assert (late.field("hand-2"), places()) == ("6", "123")
    assert late.press(answer="add")
    assert (deals(), places()) == ([A], "")


def test_an_earlier_deal_is_changed_without_asking_though_a_later_was_added(phone):
    one = phone(A, query="?deal=1")
    phone(B)
    assert one.press("0|1|2", do="deal")
    assert deals() == ["0|1|2", B]


@pytest.mark.parametrize(
    ("query", "press", "kept"),
    [
        ("", {"hands": "0|ks 7h|2", "do": "deal"}, [A, A, "0|K♠ 7♥|2"]),
        ("", {"hands": B, "do": "finish"}, [A, A, B]),
        ("?deal=1", {"do": "remove"}, [A]),
    ],
)
def test_sending_twice_asks_nothing(phone, query, press, kept):
    one = phone(A, A, query=query)
    assert [one.press(**press), one.press(**press), deals()] == [True, True, kept]


def test_a_program_that_does_not_say_what_it_saw_is_not_asked(phone):
    one = phone(A)
    assert deal(one.client, one.address, 1, 1, "7", "", "8").status_code == 302
    assert deals() == [B]
    form = {"do": "places", "number": 2, "place-0": 1, "place-1": 2, "place-2": 3}
    assert (one.client.post(one.address, form).status_code, places()) == (302, "123")


@pytest.mark.parametrize(
    ("now", "moved"),
    [
        ("A C", "hand-0=1&hand-1=3&boom=1"),
        ("A Bee C", "hand-0=1&hand-1=2&hand-2=3&boom=2"),
        ("B C D", "hand-0=2&hand-1=3&boom=1"),
    ],
)
def test_figures_follow_their_players(now, moved):
    lineup = f"lineup={lineup_of(['A', 'B', 'C'])}"
    typed = QueryDict(f"{lineup}&hand-0=1&hand-1=2&hand-2=3&boom=2")
    assert reseated(typed, lineup_of(now.split())) == QueryDict(f"{lineup}&{moved}")


@pytest.mark.parametrize(
    ("typed", "options", "missing"),
    [
        (["0|5", "0|6"], {"rounds": 4}, "only 2 deals of 4"),
        (["0|5"], {}, "it goes to 100, and the most is 5"),
        (["0|5", "5|0"], {"rounds": 2}, "the leaders are level"),
    ],
)
def test_a_short_sheet_says_what_is_missing(typed, options, missing):
    assert missing in what_is_missing(sheet(*typed, **options))
