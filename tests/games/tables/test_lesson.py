import random

import pytest

from games import engine
from games.bots import BOTS
from games.coach import lesson
from games.engine.records import verify_record
from games.history.records import record_of
from games.tables import opening, play
from games.tasks import turns
from tests.games.display.test_table_page import marked, seen_by
from tests.games.setups import fresh, moves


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
