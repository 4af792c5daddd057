import json
from functools import partial

import pytest
from django.test import Client

from accounts.made_names import made_name
from games.models import Match, Rating
from games.tables.refusals import Refusal
from tests.conftest import browser_of
from tests.games.setups import together
from tests.rig.pages import Page
from tests.tournaments import setups
from tests.tournaments.room_setups import evening, named, played, published, seating, slip, walk_in
from tests.tournaments.setups import club_of, worked
from tournaments.clubs.people import edit as edit_person
from tournaments.display.names import Audience
from tournaments.display.overview import Overview
from tournaments.events import entries
from tournaments.events.room import door, drafts, scores
from tournaments.models import Event, ScoreReport

EIGHT = "A, B, C, D, E, F, G, H"


def test_a_walk_in_takes_one_step_a_double_tap_adds_one_and_namesakes_stay_apart(ann):
    event, client = evening(ann, "", start=False), browser_of(ann)
    address = f"{event.get_absolute_url()}door/"
    for key in ("a" * 12, "a" * 12, "b" * 12):
        page = Page(client.post(address, {"name": "Anna", "key": key}, follow=True))
    assert [str(one) for one in event.entrants.with_names()] == ["Anna", "Anna (2)"]
    assert "Anna (2) is in" in page.text
    assert page.find(id="own-link")[0]["href"].endswith(event.entrants.last().get_absolute_url())

    later = evening(ann, "", club=event.club, start=False)
    address = f"{later.get_absolute_url()}door/"
    asked = Page(client.post(address, {"name": " anna ", "key": "c" * 12}))
    assert (later.entrants.count(), "Yes, tick in Anna (2)" in asked.text) == (0, True)
    for _ in range(2):
        client.post(address, {"person": event.club.people.last().pk})
    assert [str(one) for one in later.entrants.with_names()] == ["Anna (2)"]


def test_only_those_ticked_in_start_and_the_rest_can_still_come(ann, ben):
    event = evening(ann, "A, B", club=club_of(ann, ben), start=False)
    entries.enter(event.code, ben, ben)
    browser_of(ann).post(f"{event.get_absolute_url()}start/")
    assert sorted(*seating(worked(event))) == ["A", "B"]
    door.tick_in(event.code, ann, None, ben.pk)
    assert sorted(*seating(worked(event))) == ["A", "B", "Ben"]


def test_a_draft_is_seen_by_nobody_until_it_is_published_and_then_never_moves(ann):
    event = evening(ann, EIGHT, club=club_of(ann, public=True))
    (one, *_), (other, *_) = first, second = seating(event)
    shown = [
        f"{event.get_absolute_url()}room/{event.room_key}/",
        named(event, one).get_absolute_url(),
    ]
    assert not any(
        "Round 1" in Page(Client().get(at)).text for at in [*shown, event.get_absolute_url()]
    )
    assert Client().get(f"/api/v1/events/{event.code}/tables").json()["items"] == []
    swap = partial(drafts.swap, event.code, ann, [named(event, name).pk for name in (one, other)])
    swap()
    assert seating(worked(event)) == [[other, *first[1:]], [one, *second[1:]]]
    published(event, ann)
    assert "Round 1 Table 2" in Page(Client().get(shown[1])).text
    before = seating(event)
    with pytest.raises(Refusal, match="Only a draft"):
        swap()
    walk_in(event, ann, "Late")
    entries.withdraw(event.code, ann, named(event, one).pk)
    assert seating(worked(event)) == before


def test_a_draft_that_was_drawn_again_is_not_published_unseen(ann):
    event = evening(ann, EIGHT)
    seen = event.tables.first().pk
    walk_in(event, ann, "Late")
    with pytest.raises(Refusal, match="drawn again"):
        drafts.publish(worked(event).code, ann, seen)


@pytest.mark.parametrize("format", ["mixer", "swiss"])
def test_wishes_hold_in_every_round(ann, format):
    event = evening(ann, f"{EIGHT}, I, J, K, L, M", start=False, format=format, rounds=3)
    for name, want, other, table in [
        ("A", "apart", "B", 0),
        ("C", "together", "D", 0),
        ("D", "pin", "A", 3),
    ]:
        drafts.add_wish(event.code, ann, named(event, name).pk, want, named(event, other).pk, table)
    browser_of(ann).post(f"{event.get_absolute_url()}start/")
    played(event, ann)
    for number in (1, 2, 3):
        tables = seating(event, round=number)
        assert {"C", "D"} <= set(tables[2])
        assert not any({"A", "B"} <= set(table) for table in tables)


def test_a_wish_that_cannot_be_met_is_owned_up_to(ann):
    event = evening(ann, "A, B, C")
    drafts.add_wish(event.code, ann, named(event, "A").pk, "apart", named(event, "B").pk, None)
    assert (
        "1 seating wish is not met"
        in Page(browser_of(ann).get(f"{worked(event).get_absolute_url()}desk/")).text
    )


def test_a_late_comer_joins_only_a_table_that_has_not_started(ann):
    event = evening(ann, "A, B, C, D, E, F")
    begun, waiting = published(event, ann)
    scores.report(begun.assignments.first().entrant, begun.pk, slip(event, begun), send=False)
    late = walk_in(event, ann, "Late")
    with pytest.raises(Refusal, match="has started scoring"):
        drafts.seat_late(event.code, ann, late.pk, begun.pk)
    drafts.seat_late(event.code, ann, late.pk, waiting.pk)
    assert seating(event)[1][-1] == "Late"
    with pytest.raises(Refusal, match="not waiting"):
        drafts.seat_late(event.code, ann, late.pk, waiting.pk)


def one_table(ann, **settings):
    event = evening(ann, "A, B, C", **settings)
    return worked(event), published(event, ann)[0]


def sent(table):
    return [(table.pk, one.pk, one.fingerprint) for one in table.reports.all()]


def test_a_result_counts_only_once_another_player_confirms_what_they_saw(ann):
    event, table = one_table(ann)
    a, b = named(event, "A"), named(event, "B")
    scores.report(a, table.pk, slip(event, table, lambda names: sorted(names)[::-1]), send=True)
    (stale,) = sent(table)
    scores.report(a, table.pk, slip(event, table), send=True)
    assert not setups.scores(event)
    for who, which, reason in ((a, *sent(table), "Somebody else"), (b, stale, "have been changed")):
        with pytest.raises(Refusal, match=reason):
            scores.confirm(who, *which)
    value = Page(Client().get(b.get_absolute_url())).find(name="report")[0]["value"]
    for _ in range(2):
        Client().post(f"{b.get_absolute_url()}confirm/", {"report": value})
    assert setups.scores(event) == {"A": 1, "B": 0.5, "C": 0}
    assert (
        Match.objects.get().real_cards,
        Rating.objects.count(),
        ScoreReport.objects.count(),
    ) == (
        True,
        0,
        0,
    )


def test_differing_reports_are_flagged_for_a_scorer_and_agreeing_ones_confirm_each_other(ann):
    event, table = one_table(ann)
    a, b, c = (named(event, name) for name in "ABC")
    scores.report(a, table.pk, slip(event, table), send=True)
    scores.report(b, table.pk, slip(event, table, lambda names: sorted(names)[::-1]), send=True)
    assert (
        "The reports differ" in Page(browser_of(ann).get(f"{event.get_absolute_url()}desk/")).text
    )
    with pytest.raises(Refusal, match="scorer has to settle"):
        scores.confirm(c, *sent(table)[0])
    scores.accept(event.code, ann, *sent(table)[1])
    assert setups.scores(event)["C"] == 1
    (table,) = published(event, ann)
    scores.report(a, table.pk, slip(event, table), send=True)
    scores.report(
        b, table.pk, scores.sheet_at(event, table, {"places": slip(event, table).places}), send=True
    )
    assert (worked(event).stage, table.assignments.get(entrant=a).total) == ("finished", 30)


@pytest.mark.django_db(transaction=True)
def test_two_who_confirm_at_the_same_moment_make_one_match(ann):
    event, table = one_table(ann)
    scores.report(named(event, "A"), table.pk, slip(event, table), send=True)
    together(*(partial(scores.confirm, named(event, name), *sent(table)[0]) for name in "BC"))
    assert Match.objects.count() == 1


def test_nobody_scores_another_table_and_a_scorer_not_their_own(ann, ben):
    event = evening(ann, "A, B, C", club=club_of(ann, ben), table_size=2)
    event.club.members.filter(player=ben).update(role=2)
    scorer = door.tick_in(event.code, ben, None, ben.pk)
    own, other = sorted(
        published(event, ann), key=lambda t: not t.assignments.filter(entrant=scorer).exists()
    )
    with pytest.raises(Refusal, match="another scorer"):
        scores.enter_slip(event.code, ben, own.pk, slip(event, own))
    with pytest.raises(Refusal, match="do not have a seat"):
        scores.report(scorer, other.pk, slip(event, other), send=True)
    assert Client().get(f"{scorer.get_absolute_url()}pad/{other.pk}/").status_code == 404
    scores.enter_slip(event.code, ben, other.pk, slip(event, other))
    assert event.tables.filter(outcome="played").get() == other


def test_a_table_may_stop_short_only_once_time_is_called(ann):
    event, table = one_table(ann, options={"game": "classic", "rounds": 4}, round_minutes=20)
    assert 1190 < worked(event).seconds_left <= 1200
    send = partial(scores.report, named(event, "A"), table.pk, slip(event, table), send=True)
    with pytest.raises(Refusal, match="time has not been called"):
        send()
    drafts.call_time(event.code, ann)
    send()
    assert "Time! Finish the deal" in Page(Client().get(named(event, "B").get_absolute_url())).text


def test_somebody_who_did_not_play_forfeits_and_the_slip_loses_their_column(ann):
    event, table = one_table(ann)
    old = slip(event, table)
    scores.mark_absent(event.code, ann, table.pk, named(event, "A").pk)
    with pytest.raises(Refusal, match="have changed"):
        scores.enter_slip(event.code, ann, table.pk, old)
    scores.enter_slip(event.code, ann, table.pk, slip(event, table))
    assert setups.scores(event) == {"B": 1, "A": 0, "C": 0}


def test_a_slip_typed_before_the_players_changed_is_shown_again_and_an_absence_can_be_undone(ann):
    (event, table), client = one_table(ann), browser_of(ann)
    at, absentee = event.get_absolute_url(), table.assignments.all()[1].entrant_id
    address, absence = f"{at}tables/{table.pk}/slip/", {"chair": f"{table.pk}-{absentee}"}
    form = {"lineup": Page(client.get(address)).find(name="lineup")[0]["value"]}
    form |= {"deal-1-0": 0, "deal-1-1": 40, "deal-1-2": 5}
    client.post(f"{at}absent/", absence)
    refused = Page(client.post(address, form)).text
    assert ("have changed" in refused, "did play after all" in refused) == (True, True)
    client.post(f"{at}present/", absence)
    client.post(address, form)
    assert Match.objects.get().totals == [45, 0, 0]
    assert [entry.action for entry in event.log.filter(entrant=absentee)] == ["present", "absent"]


def test_two_children_of_one_name_have_the_same_numbers_on_every_screen(ann):
    club = evening(ann, "Anna*, Anna*", start=False).club
    event = evening(ann, "", club=club, start=False)
    for person in club.people.order_by("-pk"):
        door.tick_in(event.code, ann, person.pk, None)
    for audience in (Audience.ROOM, Audience.STAFF):
        assert list(map(str, Overview(event, audience).names.values())) == ["Anna (2)", "Anna"]


def test_a_child_is_known_by_nickname_in_the_club_and_its_room_and_has_a_prize_list(ann, ben):
    club = club_of(ann, ben, public=True)
    event = played(evening(ann, "Abe, Mia Smith*, =1+1", club=club, childrens_prizes=True), ann)
    at = event.get_absolute_url()
    public = [at, club.get_absolute_url(), f"{at}rounds/1/"]
    in_the_room = [f"{at}room/{event.room_key}/", named(event, "Abe").get_absolute_url()]
    public += [f"/tables/{Match.objects.last().code}/scores/"]
    for client, sees in ((Client(), in_the_room), (browser_of(ben), in_the_room + public)):
        for address in public + in_the_room:
            text = Page(client.get(address)).text
            assert ("Mia" in text, "Smith" in text) == (address in sees, False), address
    mia = club.people.get(is_child=True)
    edit_person(club, ann, mia.pk, name="Mia Smith", nickname="Mia")
    assert f"The children's list 1 {made_name(mia.pk)}" in Page(Client().get(at)).text
    for address in (f"/api/v1/events/{event.code}", f"{at}results.json", f"{at}results.csv"):
        assert "Mia" not in Client().get(address).content.decode()
    staff = browser_of(ann)
    assert "Smith" not in Page(staff.get(f"{at}print/standings/")).text
    assert (
        "Mia Smith Place 3 of 3 Place 1 among the children"
        in Page(staff.get(f"{at}print/certificates/")).text
    )
    assert staff.get(f"{at}results.csv").content.decode("utf-8-sig").splitlines()[1].split(",")[
        2:4
    ] == ["'=1+1", "2.0"]
    results = json.loads(staff.get(f"{at}results.json").content)
    assert (results["results"][2]["childrens_place"], len(results["tables"])) == (1, 2)


def test_the_keys_open_only_their_own_pages(ann):
    event = evening(ann, "A, B")
    at = event.get_absolute_url()
    assert Client().get(f"{at}room/{event.room_key}/").status_code == 200
    for address in (
        f"{at}room/{'x' * 12}/",
        f"{at}room/{'x' * 12}/stream/",
        f"/seat/{event.room_key}/",
    ):
        assert Client().get(address).status_code == 404
    other = named(event, "B").key
    published(event, ann)
    assert other not in Page(Client().get(named(event, "A").get_absolute_url())).html


def test_last_months_event_is_copied_with_its_settings(ann):
    old = evening(ann, "A, B", table_size=3, round_minutes=25, childrens_prizes=True)
    client, address = browser_of(ann), f"{old.club.get_absolute_url()}events/new/?like={old.code}"
    page = Page(client.get(address))
    form = {
        one["name"]: one.get("value", "on")
        for one in page.find(tag="input")
        if (one["type"] not in ("radio", "checkbox") and "value" in one) or "checked" in one
    }
    client.post(address, form)
    new = Event.objects.exclude(pk=old.pk).get()
    assert (new.in_room, new.table_size, new.round_minutes, new.childrens_prizes) == (
        True,
        3,
        25,
        True,
    )
    assert (new.rules, new.stage, worked(old).stage) == (old.rules, "open", "running")
