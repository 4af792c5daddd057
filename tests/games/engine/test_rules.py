import pytest

from games.engine import BadRules, read_rules


def classic(players=4, **options):
    return read_rules({"game": "classic", **options}, players)


def test_a_missing_option_takes_its_default():
    assert classic().to_json() == {
        "game": "classic",
        "scoring": "points",
        "target": 100,
        "hand_size": 7,
        "packs": 1,
        "ties": "first",
        "ending": "at_once",
        "open_hands": False,
    }


@pytest.mark.parametrize(("players", "packs"), [(2, 1), (6, 1), (7, 2), (12, 2)])
def test_one_pack_serves_up_to_six_players_and_two_from_seven(players, packs):
    assert classic(players).packs == packs


def test_rounds_replace_the_default_target():
    options = classic(rounds=3).to_json()
    assert options["rounds"] == 3
    assert "target" not in options


@pytest.mark.parametrize(
    "options",
    [{"hand_size": 3}, {"hand_size": 13}, {"target": 1}, {"target": 1000}, {"rounds": 48}],
)
def test_the_ends_of_each_range_are_allowed(options):
    assert options.items() <= classic(2, **options).to_json().items()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": 1}, "“players” must be a whole number from 2 to 12"),
        ({"players": 13}, "from 2 to 12"),
        ({"hand_size": 2}, "from 3 to 13"),
        ({"hand_size": 14}, "from 3 to 13"),
        ({"target": 0}, "from 1 to 1000"),
        ({"target": 1001}, "from 1 to 1000"),
        ({"target": True}, "from 1 to 1000"),
        ({"target": 50.0}, "from 1 to 1000"),
        ({"rounds": 49}, "from 1 to 48"),
        ({"packs": 3}, "from 1 to 2"),
        ({"open_hands": 1}, "one of: false, true"),
        ({"scoring": "tricks"}, "one of: wins, points, penalty"),
        ({"target": 50, "rounds": 3}, "not both"),
        ({"jokers": 2}, "“jokers” is not an option of classic"),
        ({"game": "snap"}, "“game” must be one of: classic, duel, eights"),
        ({"game": "duel"}, "“players” is always 2"),
        ({"game": "duel", "players": 2, "scoring": "points"}, "“scoring” is always wins"),
        ({"game": "duel", "players": 2, "hand_size": 20}, "from 3 to 19"),
        ({"game": "duel", "players": 2, "packs": 1}, "“packs” is not an option of duel"),
        ({"game": "eights", "players": 8}, "from 2 to 7"),
        ({"game": "eights", "ties": "last"}, "“ties” is not an option of eights"),
        ({"game": "eights", "hand_size": 12}, "takes 53, and there are only 52"),
    ],
)
def test_an_impossible_option_says_why(options, reason):
    with pytest.raises(BadRules, match=reason):
        classic(**options)


def test_the_deal_must_leave_a_card_in_the_stock():
    assert classic(7, packs=1).packs == 1
    with pytest.raises(BadRules, match="takes 53, and there are only 52"):
        classic(4, hand_size=13)


@pytest.mark.parametrize(
    ("game", "players", "defaults"),
    [
        ("duel", 2, (7, "wins", 1)),
        ("eights", 2, (7, "points", 100)),
        ("eights", 3, (5, "points", 100)),
    ],
)
def test_the_pile_games_have_their_own_defaults(game, players, defaults):
    rules = read_rules({"game": game}, players)
    assert (rules.hand_size, rules.scoring, rules.target) == defaults
    assert set(rules.to_json()) == {"game", "hand_size", "scoring", "target", "open_hands"}
