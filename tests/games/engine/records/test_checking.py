import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.records import BadRecord, verify_record
from tests.games.engine.records.examples import example, examples

REASONS = {
    "draws while able to play": "cannot draw when you can play",
    "passes while the stock has cards": "cannot pass while there are cards to draw",
    "matches neither the suit nor the rank led": "ace of clubs does not fit",
    "a two that does not match": "two of clubs does not fit",
    "a joker that names no suit": "joker has to name a suit",
    "wrong score": "Wrong “scores”",
    "the pack holds a card twice": "The pack holds 2 of the card",
}


@pytest.mark.parametrize("record", examples("legal"), ids=lambda record: record["shows"])
def test_a_legal_record_verifies_and_would_not_with_other_places(record):
    verify_record(record)
    with pytest.raises(BadRecord, match="Wrong “places”"):
        verify_record(record | {"places": [place + 1 for place in record["places"]]})


@pytest.mark.parametrize("record", examples("illegal"), ids=lambda record: record["why"])
def test_an_illegal_record_is_refused_for_its_own_reason(record):
    where, why = record["why"].split(": ")
    with pytest.raises(BadRecord, match=rf"^{where}\b.*{REASONS[why]}"):
        verify_record(record)


def changed(record, path, value):
    """With `value` at a path such as `rounds.0.dealer`; a function is applied to what is there."""
    *parents, last = (int(step) if step.isdigit() else step for step in path.split("."))
    holder = record
    for step in parents:
        holder = holder[step]
    holder[last] = value(holder[last]) if callable(value) else value
    return record


@pytest.mark.parametrize(
    ("shows", "path", "value", "reason"),
    [
        ("quick", "format", "goboom/2", "“format” must be “goboom/1”"),
        ("quick", "rules.jokers", 2, "“jokers” is not an option"),
        ("quick", "players", ["One"], "from 2 to 12"),
        ("quick", "players", [1, 2, 3], "“players” must be a list of texts"),
        ("quick", "rounds.0.dealer", False, "round 1: “dealer” must be a whole number"),
        ("quick", "rounds.0.winners", [1], "round 1: Wrong “winners”: [1] should be [0]"),
        ("quick", "rounds.0.moves", lambda moves: moves[:-3], "stop before the round is over"),
        (
            "quick",
            "rounds.0.moves",
            lambda moves: moves + " 2C",
            "move 24 (2C): This round is over",
        ),
        ("quick", "rounds.0.refills", ["2C"], "a stock that was never needed"),
        ("quick", "rounds", lambda rounds: rounds * 2, "round 2: The match was already over"),
        ("quick", "rounds", [], "stop before the match is over"),
        ("quick", "totals", [1.0, 0, 0], "“totals” must be a list of whole numbers"),
        ("quick", "totals", [2, 0, 0], "Wrong “totals”"),
        ("quick", "left", [0], "[1, 2, 3] should be [3, 1, 2]"),
        ("quick", "left", [2, 2], "each at most once"),
        ("quick", "left", [3], "seats of this match"),
        ("quick", "ended", "abandoned", "An abandoned match has no places"),
        ("to 100", "rounds.1.dealer", 3, "round 2: The deal moves one seat left"),
        ("level totals", "rounds", lambda rounds: rounds[:2], "stop before the match is over"),
        ("refills", "rounds.0.refills", [], "“refills” gives no new one"),
        ("refills", "rounds.0.refills.0", lambda stock: stock + " 2C", "not the discards"),
    ],
)
def test_a_fault_is_named(shows, path, value, reason):
    with pytest.raises(BadRecord, match=re.escape(reason)):
        verify_record(changed(example(shows), path, value))


def test_only_a_match_that_was_cut_short_may_stop_in_its_last_round():
    record = example("to 100")
    first, second, _ = record["rounds"]
    second |= {"moves": "AS AH", "winners": [], "scores": [0, 0, 0, 0]}
    record |= {"rounds": [first, second], "totals": first["scores"], "ended": "abandoned"}
    del record["places"]
    verify_record(record)
    with pytest.raises(BadRecord, match="round 2: The moves stop"):
        verify_record(record | {"rounds": [first, second, second]})


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)
PATHS = [
    *["format", "rules", "players", "rounds", "totals", "places", "left", "ended", "shuffle"],
    *(f"rules.{key}" for key in ("game", "target", "rounds", "hand_size", "scoring", "packs")),
    *(f"rounds.0.{key}" for key in ("dealer", "pack", "refills", "moves", "winners", "scores")),
]


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.integers(0, 9), st.sampled_from(PATHS), JSON)
def test_any_value_anywhere_is_accepted_or_refused_and_never_a_crash(number, path, value):
    with suppress(BadRecord):
        verify_record(changed(examples("legal")[number], path, value))
