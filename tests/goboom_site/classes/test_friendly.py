"""Seating whoever is here, calling them to their tables, and the teacher's live page."""

import re
from collections import defaultdict
from datetime import timedelta
from functools import partial
from math import ceil
from random import Random

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import Block, Contact, Player
from games import engine
from games.live import Viewer
from games.models import Match, Status
from games.tables import play, presence, talk
from goboom_site.classes import friendly
from goboom_site.classes.board import board_feed
from goboom_site.classes.forms import OFFERED, SIZES
from goboom_site.classes.seating import even_tables
from tests.conftest import account, browser_of
from tests.games.setups import fresh, played_out, table, together
from tests.goboom_site.classes.setups import Class, queries_of
from tests.rig.pages import Page
from tests.tournaments.setups import event_of, time_is_up


def seat(owls, preset="quick", table_size=4, **more):
    return Page(owls.post("play/seat/", preset=preset, table_size=table_size, **more))


def seating(owls):
    return {
        one.number: sorted(seat.player.name if seat.player else "bot" for seat in one.match.seated)
        for one in owls.club.class_tables.all()
    }


def match_at(owls, number=1):
    return owls.club.class_tables.get(number=number).match


def board(owls):
    return Page(owls.get("play/"))


def states(owls):
    return sorted(one["data-state"] for one in board(owls).elements if one.get("data-state"))


def called(client):
    return client.post("/clubs/class-call/")


def on_turn(match):
    return match.seated[match.state.turn]


def leave_the_site(*players):
    long_ago = timezone.now() - timedelta(seconds=41)
    Player.objects.filter(pk__in=[one.pk for one in players]).update(seen_at=long_ago)


@pytest.mark.parametrize("size", SIZES)
def test_tables_are_even_as_few_as_can_be_and_keep_the_blocked_apart(size):
    chance = Random(size)
    for count in range(1, 41):
        ids, apart = list(range(count)), defaultdict(set)
        assert len(even_tables(ids, size, apart, chance)) == ceil(count / size)
        for _ in range(chance.choice([1, count, count**2]) * (count > 1)):
            one, other = chance.sample(ids, 2)
            apart[one].add(other)
            apart[other].add(one)
        tables = even_tables(ids, size, apart, chance)
        assert sorted(one for table in tables for one in table) == ids
        assert max(map(len, tables)) <= min(size, min(map(len, tables)) + 1)
        assert all(apart[one].isdisjoint(table) for table in tables for one in table)


def test_the_blocks_are_those_that_any_other_table_keeps_to(ann, ben, outsider):
    owls = Class(ann, "Mia Noa Oli Pia Quin")
    for parent, name in ((ben, "Mia"), (ben, "Noa"), (outsider, "Oli")):
        owls.taken_by(parent, name)
    for one, other in ((ben, outsider), (owls["Pia"], owls["Quin"]), (owls["Mia"], owls["Noa"])):
        Block.objects.create(player=one, blocked=other)
    children = [owls[name] for name in owls.cards]
    apart = Block.objects.among({one.pk: one for one in children})
    assert apart == {one.pk: one.blocked_ids() & apart.keys() for one in children}
    assert apart[owls["Mia"].pk] == {owls["Oli"].pk}


def test_one_press_deals_to_those_who_are_here_and_asks_no_guardian(ann):
    owls = Class(ann, 11)
    owls.arrive()
    leave_the_site(owls["Pupil00"])
    assert "10 children are seated." in seat(owls).text
    assert [len(names) for names in seating(owls).values()] == [4, 3, 3]
    assert {*Match.objects.values_list("status", "public", "rated")} == {("playing", False, False)}
    assert (Contact.objects.count(), owls["Pupil00"].seats.count()) == (0, 0)
    assert "Nobody was waiting" in seat(owls).text
    assert Match.objects.count() == 3


@pytest.mark.parametrize("preset", OFFERED)
def test_every_game_can_be_dealt_at_the_largest_size_and_is_offered_again(ann, preset):
    owls = Class(ann, 6)
    owls.arrive()
    page = seat(owls, preset, 6)
    assert sum(map(len, seating(owls).values())) == 6
    assert [one["value"] for one in page.find(selected=None)] == [preset, "6"]


def test_two_with_a_block_each_get_a_bot_and_a_group_can_play_alone(ann):
    owls = Class(ann, "Mia Noa", group="Red")
    owls.add("Oli")
    Block.objects.create(player=owls["Mia"], blocked=owls["Noa"])
    owls.arrive()
    assert seat(owls, group="Red").find(value="Red", selected=None)
    assert sorted(seating(owls).values()) == [["Mia", "bot"], ["Noa", "bot"]]


def test_pressing_again_seats_a_late_comer_with_a_finished_table(ann):
    owls = Class(ann, "Mia Noa Oli Pia Quin")
    owls.arrive("Mia Noa Oli Pia")
    seat(owls, table_size=2)
    before, finished = seating(owls), played_out(match_at(owls))
    assert (states(owls).count("won"), "Finished" in board(owls).text) == (1, True)
    owls.arrive()
    seat(owls)
    assert seating(owls) == {1: sorted([*before[1], "Quin"]), 2: before[2]}
    assert fresh(finished).ended == ""


def test_who_is_wanted_at_another_table_stays_but_bots_can_wait(ann, owls):
    owls.add("Pia Quin")
    table(ann, owls["Mia"])
    event_of(ann, owls["Noa"], club=owls.club)
    table(owls["Oli"], "tips")
    table(ann, owls["Pia"], setup={"turn_seconds": 24 * 60 * 60})
    owls.club.members.filter(player=owls["Quin"]).delete()
    owls.arrive()
    assert "Playing at another table Mia Noa" in seat(owls).text
    assert seating(owls) == {1: ["Oli", "Pia"]}


@pytest.mark.django_db(transaction=True)
def test_two_presses_at_once_seat_each_child_once(ann, owls):
    owls.arrive()
    together(*[partial(friendly.seat_whoever_is_here, owls.club, ann, "quick", 4)] * 2)
    assert seating(owls) == {1: ["Mia", "Noa", "Oli"]}


def test_a_table_that_is_left_comes_to_rest_and_holds_nobody_next_time(owls):
    owls.arrive("Mia Noa")
    seat(owls, "match")
    match = match_at(owls)
    while match.due_at:
        match = time_is_up(match)
    assert "Paused" in board(owls).text
    Match.objects.update(changed_at=timezone.now() - timedelta(minutes=16))
    assert "table" not in called(owls.scanned("Mia")).json()
    seat(owls)
    assert (fresh(match).ended, seating(owls)) == ("abandoned", {1: ["Mia", "Noa"]})


def test_an_open_page_makes_a_child_here_and_then_names_its_table(ann, owls):
    mias = owls.scanned("Mia")
    assert Page(mias.get("/rules/")).find(**{"data-class-call": "/clubs/class-call/"})
    assert called(mias).json() == {"again": 3}
    seat(owls)
    assert called(mias).json()["table"] == match_at(owls).get_absolute_url()
    assert queries_of(partial(called, mias)) == 5
    presence.resign(match_at(owls).code, owls["Mia"], owls["Mia"].seats.get().pk)
    assert "table" not in called(mias).json()
    assert called(browser_of(account("Kit", parent=ann))).status_code == 204


def test_a_page_asks_often_only_while_a_table_may_come(ann, ben, owls):
    def again():
        return called(mias).json()["again"]

    mias, now = owls.scanned("Mia"), timezone.now()
    assert again() == 3, "the card has just been scanned"
    Player.objects.update(last_login=now - timedelta(minutes=11))
    (others := Class(ben, 2)).arrive()
    seat(others)
    Player.objects.filter(pk=ben.pk).update(seen_at=now)
    assert again() == 20
    assert queries_of(again) == 5
    Player.objects.filter(pk=ann.pk).update(seen_at=now)
    assert again() == 3, "the teacher is on the site"
    Player.objects.filter(pk=ann.pk).update(seen_at=now - timedelta(minutes=4))
    assert again() == 20
    seat(owls)
    assert again() == 3, "the class is playing"
    owls.post("play/end/")
    assert again() == 20
    event_of(ann, owls["Mia"], club=owls.club)
    assert again() == 3, "the next round may come"
    owls.club.events.update(over_days=True)
    assert again() == 20


def test_a_child_is_also_called_to_a_tournament_whose_page_it_never_opened(ann, owls):
    event = event_of(ann, owls["Mia"], club=owls.club)
    assert (
        called(owls.scanned("Mia")).json()["table"] == event.tables.get().match.get_absolute_url()
    )


def test_a_child_who_hides_is_seen_only_while_the_class_plays(owls):
    Player.objects.filter(pk=owls["Mia"].pk).update(hide_presence=True)
    called(mias := owls.scanned("Mia"))
    assert owls["Mia"].seen_at is None
    owls.arrive("Noa Oli")
    assert "first tables are playing Mia" in seat(owls).text
    called(mias)
    seat(owls)
    assert (seating(owls)[2], owls["Mia"].is_here) == (["Mia", "bot"], False)


def test_the_page_says_where_everybody_is(owls):
    owls.club.people.create(name="Pia", is_child=True)
    owls.scanned("Noa")
    owls.arrive("Mia")
    text = board(owls).text
    assert "1Here, and waiting 0At a table 3Not here" in text
    assert "waiting Mia Not signed in yet Oli Signed out, or away from the site Noa" in text
    assert "No card yet Pia" in text


def test_a_long_turn_is_stuck_whatever_is_said_until_the_move_is_made(owls):
    owls.arrive()
    seat(owls)
    match = match_at(owls)
    assert (states(owls), "Nobody is stuck" in board(owls).text) == (["turn"], True)
    Match.objects.update(due_at=F("due_at") - timedelta(seconds=130))
    slow = on_turn(match).player
    talk.say(match.code, next(one.player for one in match.seated if one.player != slow), "hello")
    assert f"May need help: {slow.name}, table 1." in board(owls).text
    assert f"{slow.name} Stuck for 2 minutes" in board(owls).text
    while on_turn(match := fresh(match)).player == slow:
        play.make_move(match.code, engine.legal_moves(match.state)[0], match.version, slow)
    assert states(owls) == ["turn"]


def test_a_bot_stands_in_for_who_is_away_until_they_come_back(owls):
    owls.arrive()
    seat(owls)
    match = match_at(owls)
    gone = on_turn(match)
    waiting = next(one for one in match.seated if one != gone)
    leave_the_site(gone.player, waiting.player)
    assert states(owls) == ["away", "away"]
    owls.post("play/stand-in/", id=waiting.pk)
    assert fresh(match).due_at == match.due_at, "the clock of whoever is on turn runs on"
    owls.post("play/stand-in/", id=gone.pk)
    assert (states(owls), fresh(match).on_clock) == (["stand-in", "stand-in"], False)
    presence.come_back(match.code, gone.player)
    owls.arrive()
    assert states(owls) == ["stand-in", "turn"]


def test_a_teacher_ends_a_table_or_all_but_never_another_classs(ann, ben):
    owls, others = Class(ann, 4), Class(ben, 2)
    for one in (owls, others):
        one.arrive()
        seat(one, table_size=2)
    theirs = others.club.class_tables.get()
    owls.post("play/end-table/", id=theirs.pk)
    assert owls.post("play/stand-in/", id=theirs.match.seated[0].pk).status_code == 409
    owls.post("play/end-table/", id=owls.club.class_tables.first().pk)
    assert [*seating(owls)] == [2]
    owls.post("play/end/")
    assert seating(owls) == {}
    assert [*Match.objects.filter(status=Status.PLAYING)] == [theirs.match]


def drawn(owls, viewer=None):
    viewer = Viewer((viewer or owls.teacher).pk, False, "en", "")
    return board_feed.render(owls.club.code, [viewer])[1].get(viewer)


def test_the_page_is_the_same_whatever_the_cards_and_only_for_organisers(owls):
    owls.arrive()
    seat(owls)
    match, before = match_at(owls), drawn(owls).regions
    state = match.state
    match.set_state(state._replace(hands=state.hands[::-1], stock=state.stock[::-1]))
    match.save()
    assert drawn(owls).regions == before
    assert not re.search("cards.svg", str(drawn(owls)))
    assert drawn(owls, owls["Mia"]) is None


def test_the_page_takes_six_queries_for_any_class_and_none_to_check(ann, ben):
    for owls in (Class(ann, 3), Class(ben, 30)):
        owls.arrive()
        seat(owls)
        assert queries_of(partial(drawn, owls)) == 6
        assert queries_of(partial(board_feed.versions, [owls.club.code])) == 0


def test_a_child_is_told_who_ended_its_game_and_is_offered_no_rematch(owls):
    owls.arrive()
    seat(owls)
    address = match_at(owls).get_absolute_url()
    owls.post("play/end/")
    page = Page(owls.scanned("Mia").get(address))
    assert ("The organiser has stopped" in page.text, page.find(id="rematch")) == (True, [])
