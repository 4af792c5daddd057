"""Moves that play themselves, and choosing a slow clock."""

import pytest

from games.engine.records import verify_record
from games.history.records import record_of
from games.kinds import TableKind
from games.models import FORCED, Match, Move, Verdict
from games.ratings import verdicts
from games.tables import friendships, invitations, opening, presence, rematch, seating, watching
from games.tasks import housekeeping, turns
from tests.conftest import browser_of
from tests.games.display.test_table_page import seen_by
from tests.games.setups import DAY, fresh, moves, played_out, rigged, slow_table, table
from tests.games.tables.test_clocks import run_out
from tests.games.tables.test_holidays import later

RULE = "Others can see that you had no choice."


def made():
    return [(one.seat.number, one.text, one.bot) for one in Move.objects.order_by("pk")]


@pytest.mark.parametrize(
    ("hand", "stock", "forced"),
    [
        ("3D 9C TC", "", ["3D"]),
        ("8C 9C TC", "4H 5D", ["draw", "draw", "5D"]),
        ("8C 9C TC", "", ["pass"]),
        ("3D 4D TC", "", []),
    ],
)
def test_a_lone_card_a_draw_and_a_pass_play_themselves(ann, ben, hand, stock, forced):
    match = moves(rigged(slow_table(ann, ben), "JD 2C 4S", hand, stock=stock), "JD")
    assert made() == [(0, "JD", ""), *((1, text, FORCED) for text in forced)]
    assert (match.state.turn, match.on_clock) == (0 if forced else 1, True)
    assert ben.notifications.filter(occasion=match.position_version).exists() == (not forced)


def test_forced_turns_go_on_to_the_end_of_the_deal(ann, ben):
    match = moves(rigged(slow_table(ann, ben), "JD 2C", "3D 9C TH"), "JD")
    assert [text for _seat, text, _bot in made()] == ["JD", "3D", "2C"]
    assert (match.between_rounds, match.totals) == (True, [19, 0])


def test_a_forced_move_follows_a_bots_and_a_bot_takes_its_own_time(ann):
    match = moves(rigged(slow_table(ann, "tips"), "2D 2C 4S 5S", "JD 9C TC"), "2D")
    assert len(made()) == 1
    for _ in range(2):
        turns.take_next_step(match.code, fresh(match).version)
    assert made()[-1] == (0, "2C", FORCED)


def test_a_forced_move_is_neither_a_missed_turn_nor_a_sign_of_life(ann, ben):
    match = run_out(rigged(slow_table(ann, ben), "2D 3D 4D 5D", "KD QD JC TC"))
    match = moves(match, "KD JC")
    assert (made()[-1], match.seated[0].missed) == ((0, "pass", FORCED), 1)


@pytest.fixture
def made_to_move(ann, ben):
    """A rated table at which Ben's only move has played itself."""
    rated = table(ann, ben, setup={"turn_seconds": DAY, "rated": True})
    return moves(rigged(rated, "JD 2C 4S", "3D 9C TC"), "JD")


def test_resigning_after_a_move_that_played_itself_counts(made_to_move, ben):
    assert "A move that plays itself counts as your first." in seen_by(ben, made_to_move).text
    verdicts.decide(match := presence.resign(made_to_move.code, ben, made_to_move.seated[1].pk))
    assert [seat.verdict for seat in match.seated] == [Verdict.COUNTED] * 2


@pytest.mark.parametrize(("seen", "verdict"), [(1, Verdict.EARLY_LEAVE), (2, Verdict.COUNTED)])
def test_timing_out_counts_only_for_somebody_who_saw_that_move(made_to_move, ben, seen, verdict):
    watching.note_watched(made_to_move, ben, watching.Moment(1, seen))
    for _ in range(TableKind.misses_before_away):
        presence.miss_turn(made_to_move.seated[1])
    verdicts.decide(match := presence.resign(made_to_move.code, ben, made_to_move.seated[1].pk))
    assert match.seated[1].verdict == verdict


@pytest.mark.parametrize("game", ["duel", "eights"])
def test_nothing_plays_itself_in_the_other_games(ann, ben, game):
    setup = {"turn_seconds": DAY, "plays_forced": True}
    match = played_out(table(ann, ben, setup=setup, game=game, rounds=1))
    assert not match.plays_forced
    assert not Move.objects.exclude(bot="")
    assert RULE not in seen_by(ann, match).text


def test_the_record_holds_the_forced_moves_and_a_rematch_keeps_the_choice(ann, ben):
    match = played_out(table(ann, ben, setup={"plays_forced": True}, rounds=2))
    assert Move.objects.filter(bot=FORCED).exists()
    verify_record(record_of(match))
    assert rematch.rematch(match.code, ann).plays_forced
    by_hand = slow_table(ann, ben, plays_forced=False)
    presence.resign(by_hand.code, ben, by_hand.seated[1].pk)
    assert not rematch.rematch(by_hand.code, ann).plays_forced


@pytest.mark.parametrize(
    ("form", "is_on"),
    [
        ({"clock": 3600}, False),
        ({"clock": DAY}, True),
        ({"clock": DAY, "forced": "no"}, False),
        ({"forced": "yes"}, True),
    ],
)
def test_it_is_the_tables_choice_and_its_rules_say_so(client, db, form, is_on):
    page = client.post("/tables/new/", {"name": "Zoë", "preset": "quick", **form}, follow=True)
    assert (Match.objects.get().plays_forced, page.text.count(RULE)) == (is_on, 2 * is_on)


def test_the_host_can_change_it_until_the_deal(ann, ben):
    match = table(ann, ben, start=False, setup={"turn_seconds": DAY})
    button, host = f"{match.get_absolute_url()}forced/", browser_of(ann)
    host.post(button, {"on": seen_by(ann, match).find(name="on")[0]["value"]})
    assert not seating.start(match.code, ann).plays_forced
    assert host.post(button, {"on": "true"}).status_code == 409


@pytest.mark.parametrize("way", ["/players/ben/challenge/", "/friends/invite/"])
def test_a_challenge_and_asking_friends_choose_a_clock(ann, ben, way):
    friendships.accept_link(ann, ben)
    browser, form = browser_of(ann), {"preset": "match", "players": ben.pk}
    for clock in (DAY, DAY, "", 7):
        browser.post(way, form | {"clock": clock})
    made = Match.objects.order_by("pk").values_list("turn_seconds", "plays_forced")
    assert list(made) == [(DAY, True), (None, False)]
    assert "1 day a turn" in browser_of(ben).get("/").text


@pytest.mark.parametrize("way", ["challenge", "invitation", "public", "rematch"])
def test_two_who_are_never_there_together_can_start_a_game(ann, ben, way, monkeypatch):
    def days_pass():
        later(monkeypatch, days=2)
        housekeeping.free_deserted_seats()
        housekeeping.tidy_up()

    if way == "challenge":
        match = opening.challenge(ann, ben, "quick", turn_seconds=DAY)
    elif way == "rematch":
        match = rematch.rematch(played_out(slow_table(ann, ben, rounds=1)).code, ann)
    else:
        match = table(
            ann, size=4, start=False, setup={"turn_seconds": DAY, "public": way == "public"}
        )
        invitations.invite(match.code, ann, ben)
    days_pass()
    match = seating.sit(match.code, ben)
    if match.due_at:
        turns.take_next_step(match.code, match.version)
    else:
        days_pass()
        assert "Ready for you to start" in browser_of(ann).get("/").text
        seating.start(match.code, ann)
    assert (fresh(match).status, len(fresh(match).people)) == ("playing", 2)


def test_play_again_keeps_the_clock_of_the_last_game_together(ann, ben):
    table(ann, ben, setup={"turn_seconds": 60})
    slow_table(ben, ann)
    table(ann, "tips")
    table(ann, ben, start=False)
    browser_of(ann).post(f"/companions/{ben.pk}/invite/")
    assert ben.invitations.get().match.turn_seconds == DAY
