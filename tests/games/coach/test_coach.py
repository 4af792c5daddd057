import random
import re

import numpy as np
import pytest

from games import engine
from games.bots.learned import likings
from games.coach import review as reviewing
from games.coach.reasons import reason_for
from games.coach.review import Comparison, compare, is_mistake, review
from games.engine.cards import HEIGHT, PACK
from games.engine.classic import FITS, winning
from games.engine.names import card_name, suit_name
from tests.games.bots.rounds import EVERY_KIND, choices, named, seen
from tests.games.engine.positions import dealt, play, random_round, redealt, stacked

NAMES = [f"P{seat}" for seat in range(12)]
CARD_NAMES = {card_name(card): card for card in (*PACK, "XX")}
SUIT_NAMES = {suit_name(suit): suit for suit in "CDHS"}


def after_ben_drew():
    """Ben has no hearts and no nine, and Ann is to lead."""
    return play(stacked("9H 2C 5H 3C 5S 4D 3H", hand_size=3), "9H draw 3H")


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (after_ben_drew(), "5H", "P1 had to draw on hearts, and so may have none."),
        (
            dealt("AC 2D", "3C 4C"),
            "AC",
            "No card that is left can beat it, so you will lead again.",
        ),
        (play(dealt("5D 2C", "9D KD"), "5D"), "9D", "It is high enough to take the trick, and you"),
        (
            play(dealt("AD 2C", "9D KD"), "AD"),
            "9D",
            "You cannot take this trick. Keep your king of",
        ),
        (dealt("AC 2D", "3S 4S", open_hands=True), "AC", "P1 has no card that fits it."),
        (dealt("8C 2D", "3S", stock="5D 6C", game="eights"), "draw", "Save your eight of clubs"),
    ],
)
def test_a_reason_is_the_weightiest_fact(state, move, reason):
    assert reason_for(seen(state), move, NAMES).startswith(reason)


def was_stuck_on(state, seat, suit):
    """Whether the seat ever drew or passed with this suit asked for, going by the whole history."""
    plays = [(n, entry[1]) for n, entry in enumerate(state.history) if entry[1] != "draw"]
    if state.rules.game == "classic":
        plays = plays[:: state.rules.players]
    elif state.rules.game == "eights":
        plays.insert(0, (-1, (*state.centre.under, state.centre.top)[0]))
    return any(
        [move for at, move in plays if at < n and move != "pass"][-1][-1] == suit
        for n, entry in enumerate(state.history)
        if entry[0] == seat and entry[1] in ("draw", "pass")
    )


@pytest.mark.parametrize("rules", EVERY_KIND, ids=named)
def test_every_reason_is_true_of_the_real_cards(rules):
    for state in choices(rules, seeds=6):
        view, hand = seen(state), list(state.hands[state.turn])
        others = [c for n, cards in enumerate(state.hands) if n != state.turn for c in cards]
        outside = [card[1] for card in (*others, *state.stock)]
        for move in view.legal:
            said, rest = reason_for(view, move, NAMES), hand.copy()
            if move[:2] in rest:
                rest.remove(move[:2])
            suit = next((suit for name, suit in SUIT_NAMES.items() if name in said), None)
            seat = int(found[1]) if (found := re.search(r"P(\d+)", said)) else None
            higher = [
                c
                for c in (*others, *state.stock)
                if c[1] == move[1:2] and HEIGHT[c] > HEIGHT.get(move, 0)
            ]
            trick = getattr(state.centre, "trick", ())

            def takes(card, trick=trick):
                return winning((*trick, ("me", card)), rules)[0] == "me"

            facts = {
                "may have none": lambda: was_stuck_on(state, seat, suit),
                "no card that fits": lambda: not FITS[move] & set(state.hands[seat]),
                f"has no {suit and suit_name(suit)}": lambda: all(
                    c[1] != suit for c in state.hands[seat]
                ),
                "Nobody else has any": lambda: all(c[1] != suit for c in others),
                "you will lead again": lambda: not higher and min(view.counts) > 1,
                "Then you lead": lambda: min(view.counts) > 0,
                "later": lambda: min(view.counts) > 0,
                "likeliest to be short": lambda: (
                    outside.count(suit) == min(map(outside.count, "CDHS"))
                ),
                "Few ": lambda: not suit or outside.count(suit) <= 4,
                "hard to follow": lambda: not rules.open_hands,
                "Nobody holds": lambda: not any(c in others for c in higher),
                "Few cards can beat": lambda: len(higher) <= 2,
                "You have most in": lambda: suit == max("CDHS", key=[c[1] for c in hand].count),
                "You cannot take": lambda: not any(map(takes, view.legal)),
                "It takes the": lambda: (
                    takes(move) and (not higher or len(trick) == len(view.counts) - 1)
                ),
                "high enough": lambda: takes(move) and any(map(takes, rest)),
                "It beats the": lambda: takes(move),
                "will still have": lambda: any(c[1] == suit for c in rest),
                "You have more": lambda: any(c[1] == suit for c in rest),
                "only card that fits": lambda: {m[:2] for m in view.legal} <= {move, "dr", "pa"},
                "last card": lambda: not rest,
            }
            for claim, is_true in facts.items():
                assert claim not in said or is_true(), (said, move, state)
            for name, card in CARD_NAMES.items():
                assert f"our {name}" not in said or card in rest, (said, move, state)


# Ben has to draw on hearts. Ann could lead them again and again, and then go out.
BLUNDER = "AH 2C KH KS 5S 4C 3H 6H", "AH draw 3H 5S KS 2C"


FEW_DEALS = {
    "CHART_POINTS": 1,
    "CHART_DEALS": 1,
    "GLANCE": 120,
    "CLOSE_LOOK": 300,
    "OTHERS_DEALS": 200,
}


def blundered():
    states = [stacked(BLUNDER[0], hand_size=3)]
    moves = BLUNDER[1].split()
    while states[-1].turn is not None:
        states.append(engine.play(states[-1], moves.pop(0) if moves else seen(states[-1]).legal[0]))
    return states


@pytest.fixture(scope="module")
def findings():
    told = []
    return review(blundered(), [0, 0], range(100), told.append), told


def test_a_review_names_the_blunder_and_the_better_card(findings):
    (mistake,) = [one for one in findings[0].mistakes if one.seat == 0]
    assert mistake[:4] == (3, 0, "5S", "KH")
    assert mistake.cost > 0.15 > 0.03 > mistake.error > 0
    assert findings[0].play[0] < 0 < findings[0].play[1]


def test_a_mistake_lists_the_other_moves_that_were_as_good_as_the_coachs(monkeypatch):
    """Ben has no hearts. Either of Ann's keeps the lead, and either low spade gives it away."""
    for name, few in FEW_DEALS.items():
        monkeypatch.setattr(reviewing, name, few)
    states = [stacked("AH 9C KH JS QH TC 2S TS 3S JC 3H", hand_size=5)]
    for move in ("AH", "draw", "3H", "2S"):
        states.append(engine.play(states[-1], move))
    states[-1] = states[-1]._replace(turn=None, winners=(1,))  # the rest need not be judged
    (mistake,) = review(states, [0, 0], {3}, lambda share: None).mistakes
    assert sorted([mistake.better, *mistake.as_good]) == ["KH", "QH"]


def test_the_chances_add_up_fall_at_the_blunder_and_end_with_the_winner(findings):
    chances, states = dict(findings[0].chances), blundered()
    assert all(sum(shares) == pytest.approx(1, abs=0.01) for shares in chances.values())
    assert chances[3][0] > 0.9 > 0.8 > chances[4][0]
    assert chances[len(states) - 1][states[-1].winners[0]] == 1
    assert findings[1] == sorted(findings[1])
    assert findings[1][-1] == 1


def test_a_bots_moves_count_as_play_but_are_not_flagged(monkeypatch):
    monkeypatch.setattr(reviewing, "CHART_POINTS", 1)
    found = review(blundered(), [0, 0], (), lambda share: None)
    assert not found.mistakes
    assert found.play[0] < 0


def test_a_move_is_judged_the_same_whatever_the_hidden_cards_were(monkeypatch):
    monkeypatch.setattr(reviewing, "CHART_POINTS", 1)
    monkeypatch.setattr(reviewing, "CHART_DEALS", 1)
    before, last = blundered()[:4], blundered()[-1]
    other = [*before[:3], redealt(before[3], 0, random.Random(1))]
    assert other[3].hands[1] != before[3].hands[1]
    end = last._replace(history=last.history[:4])
    one, two = (
        review([*states, end], [0, 0], {3}, lambda share: None) for states in (before, other)
    )
    assert one.mistakes == two.mistakes != []


def test_two_moves_that_are_really_equal_are_never_told_apart():
    view = seen(stacked("7H 2C 7S 3C 9D 4C", hand_size=3))
    found = [compare(view, "7H", "7S", 60, np.random.default_rng(seed)) for seed in range(20)]
    assert sum(one.cost > reviewing.WORTH_TELLING for one in found) >= 2, "noise alone would tempt"
    assert not any(map(is_mistake, found))


def test_to_give_up_some_of_a_round_for_the_sake_of_the_match_is_no_mistake():
    found = Comparison(0, np.array([0.2, -0.2]), np.array([0.01, 0.01]), helps_match=False)
    assert not is_mistake(found)
    assert is_mistake(found._replace(helps_match=True))


@pytest.mark.parametrize(("game", "level"), [("classic", "master"), ("eights", "expert")])
def test_a_review_doubts_the_moves_that_the_best_network_would_not_have_made(game, level):
    states = list(random_round(engine.read_rules({"game": game}, 2), 1))
    best = {
        made: view.legal[likings(view, level).argmax()]
        for made, view in enumerate(map(seen, states[:-1]))
    }
    doubted = reviewing._doubtful(states, [0, 0])
    assert len(doubted) > 5
    assert doubted.items() <= best.items()
