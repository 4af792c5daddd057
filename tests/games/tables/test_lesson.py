import random
from functools import partial

import pytest

from games import engine
from games.bots import BOTS
from games.coach import lesson
from games.engine.records import verify_record
from games.history.records import record_of
from games.models import Match
from games.tables import opening, play, presence
from games.tasks import turns
from tests.games.display.test_table_page import marked, seen_by
from tests.games.setups import fresh, moves, table, together


def test_following_the_guide_meets_every_rule_and_wins(ann):
    match, steps = opening.first_game(ann), []
    while (match := fresh(match)).status == "playing":
        view, page = match.view_from(0), seen_by(ann, match)
        steps.append(page.find(id="coach")[0]["data-step"])
        if view.turn == 0:
            card = lesson.suggestion(view)
            assert marked(page, "pointed") == ([engine.card_name(card)] if card else [])
            assert page.moves == [card or "draw"]
            moves(match, card or "draw")
            continue
        if steps[-1] == "lost":
            assert match.due_at is None, "the bot waits for the learner"
            match = play.go_on(match.code, ann)
        turns.take_next_step(match.code, match.version)
    assert " ".join(steps) == "lead watch lost suit lost rank lost draw won watch boom"
    assert "You win! Whoever goes Boom gets points" in seen_by(ann, match).text
    assert match.totals == [13, 0]
    verify_record(record_of(match))


def test_learning_again_goes_back_to_the_unfinished_lesson(client, db):
    addresses = {client.post("/learn/").url for _ in range(3)}
    assert addresses == {Match.objects.get().get_absolute_url()}


def test_a_new_lesson_opens_for_another_learner_and_after_one_that_is_over_or_damaged(ann, ben):
    table(ann, "tips")
    left = opening.first_game(ann)
    opening.first_game(ben)
    presence.resign(left.code, ann, left.seated[0].pk)
    Match.objects.filter(pk=opening.first_game(ann).pk).update(snapshot={})
    assert opening.first_game(ann).state.turn == 0
    assert Match.objects.filter(kind="lesson").count() == 4


@pytest.mark.django_db(transaction=True)
def test_presses_at_the_same_moment_open_one_lesson(ann):
    assert set(together(*[partial(opening.first_game, ann)] * 3)) == {Match.objects.get()}


@pytest.mark.parametrize("seed", range(12))
def test_the_guide_points_only_at_legal_cards_whatever_the_learner_does(seed):
    chance = random.Random(seed)
    state = engine.deal(engine.read_rules(lesson.OPTIONS, 2), lesson.DEALER, lesson.PACK)
    while state.turn is not None:
        view = engine.view_of(state, 0, [0, 0])
        step = lesson.step(view)
        assert (step.name in ("watch", "lost")) == (state.turn == 1)
        assert step.name not in ("lead", "suit", "rank", "boom") or step.card in view.legal
        bot = BOTS["tips" if state.turn else "random"]
        state = engine.play_through(state, bot(engine.view_of(state, state.turn, [0, 0]), chance))
