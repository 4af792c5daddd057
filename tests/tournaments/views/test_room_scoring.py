"""Scoring in a room: the slip, an entrant's pad with its clock, and the paper for a round."""

import pytest
from django.test import Client

from games.live import Viewer
from games.models import Match
from tests.conftest import account, browser_of
from tests.games.pad.phones import Phone
from tests.rig.pages import Page
from tests.tournaments.room_setups import crowded, evening, played, published, seating, slip
from tests.tournaments.setups import worked
from tournaments.display.room.pad import pad_feed, pad_viewer
from tournaments.events import organising
from tournaments.events.room import drafts, scores
from tournaments.models import Entrant

HTMX = {"HX-Request": "true"}
ONE_DEAL = {"deal-1-0": "0", "deal-1-1": "5", "deal-1-2": "9"}
SIX = "A, B, C, D, E, F"


@pytest.fixture
def table(ann):
    """One of two tables of three, with four deals to play."""
    settings = {"options": {"game": "classic", "rounds": 4}, "round_minutes": 20, "table_size": 3}
    return published(evening(ann, SIX, **settings), ann)[0]


def scorer(ann, table):
    return Phone(browser_of(ann), f"{table.event.get_absolute_url()}tables/{table.pk}/slip/")


def pad_of(table):
    return f"{table.assignments.first().entrant.get_absolute_url()}pad/{table.pk}/"


def viewers_of(tables):
    viewer = Viewer(None, False, "en", "http://testserver")
    return [pad_viewer(viewer, one.entrant, t) for t in tables for one in t.assignments.all()]


def test_a_short_slip_is_kept_until_it_is_confirmed_and_twice_is_as_once(ann, table):
    desk = scorer(ann, table)
    assert not desk.page.find(name="as-it-stands")
    for _ in range(2):
        assert not desk.press(**ONE_DEAL)
    assert "only 1 deal of 4" in desk.page.text
    assert (desk.field("deal-1-2"), Match.objects.count()) == ("9", 0)
    for _ in range(2):
        assert desk.press(**{"as-it-stands": 1})
    assert Match.objects.get().totals == [14, 0, 0]


def test_once_time_is_called_a_short_slip_takes_one_press_but_not_of_enter(ann, table):
    drafts.call_time(table.event.code, ann)
    desk = scorer(ann, table)
    first, second = desk.page.find(tag="button", type="submit")[:2]
    assert (first.get("name"), second["name"]) == (None, "as-it-stands")
    assert not scorer(ann, table).press(**ONE_DEAL)
    assert desk.press(**ONE_DEAL, **{"as-it-stands": 1})


def test_a_program_still_saves_a_short_slip_with_one_request(ann, table):
    desk = scorer(ann, table)
    assert desk.client.post(desk.address, ONE_DEAL).status_code == 302
    assert Match.objects.get().totals == [14, 0, 0]


def test_a_slip_that_comes_second_is_shown_beside_the_result(ann, table):
    desk = scorer(ann, table)
    assert scorer(ann, table).press(places="321")
    assert not desk.press(**ONE_DEAL)
    assert "already has its result" in desk.page.text
    assert "Place 3 2 1 Correct a result" in desk.page.text
    assert desk.field("deal-1-2") == "9"


def test_a_slips_figures_stay_with_their_players_when_another_scorer_marks_an_absence(ann, table):
    desk = scorer(ann, table)
    scores.mark_absent(table.event.code, ann, table.pk, table.assignments.all()[1].entrant_id)
    assert not desk.press(**ONE_DEAL)
    assert [desk.field(f"deal-1-{seat}") for seat in range(2)] == ["0", "9"]


def test_an_absence_returns_to_the_slip_until_the_table_is_forfeited(ann, table):
    desk, at = scorer(ann, table), table.event.get_absolute_url()
    forms = [
        {"chair": f"{table.pk}-{one.entrant_id}", "desk": 1, "slip": 1}
        for one in table.assignments.all()[:2]
    ]
    went = [desk.client.post(f"{at}absent/", form).url for form in forms]
    assert went == [desk.address, f"{at}desk/"]


def test_two_phones_on_one_link_are_asked_and_a_repeat_does_not_take_back_what_was_sent(ann, table):
    one, other = (Phone(Client(), pad_of(table)) for _ in range(2))
    assert one.press("0|5|6", do="deal")
    assert not other.press("7|0|8", do="deal")
    assert other.press(answer="add")
    drafts.call_time(table.event.code, ann)
    assert Phone(Client(), pad_of(table)).press(do="finish")
    assert one.press("0|5|6", do="deal")
    report = table.reports.get()
    assert (report.sheet["deals"], report.sent) == ([["0", "5", "6"], ["7", "0", "8"]], True)


def test_a_phone_that_saves_at_the_same_moment_as_another_is_asked(table, monkeypatch):
    phone, real = Phone(Client(), pad_of(table)), scores.report

    def overtaken(entrant, *args, **more):
        real(entrant, table.pk, slip(table.event, table), send=False)
        real(entrant, *args, **more)

    monkeypatch.setattr(scores, "report", overtaken)
    assert not phone.press("0|5|6", do="deal")
    assert phone.answers == ["deal", "add"]
    assert table.reports.get().sheet == slip(table.event, table).to_json()


def test_a_pads_poll_has_the_clock_then_time_then_the_result(ann, table, django_assert_num_queries):
    address = pad_of(table)

    def poll():
        return Page(Client().get(address, headers=HTMX))

    assert poll().find(id="clock")
    with django_assert_num_queries(2):
        assert not poll().find(tag="form")
    drafts.call_time(table.event.code, ann)
    assert poll().find(id="time-called")
    scores.enter_slip(table.event.code, ann, table.pk, slip(table.event, table))
    assert ("has its result" in poll().text, bool(poll().find(tag="article"))) == (True, True)
    assert Client().post(address, {"do": "finish"}, headers=HTMX).status_code == 409


def test_a_pad_left_open_does_not_show_the_next_rounds_clock(ann):
    event = evening(ann, SIX, round_minutes=20)
    address = pad_of(event.tables.first())
    published(played(event, ann, rounds=1), ann)
    page = Page(Client().get(address, headers=HTMX))
    assert ("has its result" in page.text, page.find(id="clock")) == (True, [])


@pytest.mark.parametrize("entrants", [8, 32])
def test_all_pads_together_cost_the_same_few_queries(ann, entrants, django_assert_num_queries):
    event = crowded(ann, entrants, round_minutes=20)
    tables = published(event, ann)
    scores.enter_slip(event.code, ann, tables[0].pk, slip(event, tables[0]))
    viewers = viewers_of(tables)
    with django_assert_num_queries(9):
        assert len(pad_feed.render(event.code, viewers)[1]) == entrants
    with django_assert_num_queries(1):
        pad_feed.render(event.code, viewers)


@pytest.mark.parametrize("clock", [{}, {"round_minutes": 20}])
def test_a_pad_says_once_that_the_tournament_is_paused(ann, clock):
    settings = {"options": {"game": "classic", "rounds": 4}, "table_size": 3}
    table = published(event := evening(ann, SIX, **settings, **clock), ann)[0]
    for change, count in ((organising.pause, 1), (organising.resume, 0)):
        change(event.code, ann)
        assert Page(Client().get(pad_of(table))).text.count("Paused") == count
        phone = Phone(Client(), pad_of(table))
        assert phone.press("0|5|9", do="deal"), phone.page.text


def test_a_pads_news_is_not_for_a_stranger_child_or_a_link_that_is_gone(ann, ben, table):
    child, viewers = browser_of(account("Kit", parent=ben)), viewers_of([table])
    for address in (pad_of(table), f"{pad_of(table)}stream/"):
        assert child.get(address, headers=HTMX).status_code == 403
    Entrant.objects.filter(pk=table.assignments.first().entrant_id).update(key="other")
    drafts.call_time(table.event.code, ann)
    assert list(pad_feed.render(table.event.code, viewers)[1]) == viewers[1:]


@pytest.mark.parametrize("what", ["slips", "seating"])
def test_paper_shows_the_draft_and_says_so_until_it_is_published(ann, what):
    event = played(evening(ann, SIX, table_size=3), ann, rounds=1)

    def paper():
        return Page(browser_of(ann).get(f"{worked(event).get_absolute_url()}print/{what}/")).text

    assert "the draft of round 2, which is not published yet" in paper()
    assert "round 1" not in paper().lower()
    for names in seating(event, round=2):
        assert " ".join(names) in paper().replace(" leads", "")
    published(event, ann)
    assert ("draft" in paper(), "round 2" in paper().lower()) == (False, True)


def test_the_slips_page_says_why_it_has_none(ann):
    address = f"{evening(ann, SIX, start=False).get_absolute_url()}print/slips/"
    assert "No table needs a slip just now" in Page(browser_of(ann).get(address)).text
