import re
from collections import Counter

from games.engine import Shuffler, read_rules
from games.engine.cards import PACK
from tests.rig.site import ROOT

MANUAL = ROOT / "docs" / "fair-shuffle.md"
RULES = read_rules({"game": "classic"}, 5)


def test_the_first_dealer_is_any_seat_equally_often():
    dealers = Counter(Shuffler(str(seed)).dealer(RULES, 1) for seed in range(5000))
    assert sorted(dealers) == [0, 1, 2, 3, 4]
    assert all(900 < times < 1100 for times in dealers.values())


def test_the_deal_moves_one_seat_left_each_round():
    first, *later = (Shuffler("seed").dealer(RULES, number) for number in range(1, 8))
    assert later == [(first + step) % 5 for step in range(1, 7)]


def test_a_seed_gives_each_round_its_own_pack_every_time():
    assert Shuffler("seed").pack(RULES, 1) == Shuffler("seed").pack(RULES, 1)
    assert Shuffler("seed").pack(RULES, 1) != Shuffler("seed").pack(RULES, 2)


def test_every_card_lands_everywhere_equally_often():
    shuffles = 52 * 100
    seen = Counter(
        spot for seed in range(shuffles) for spot in enumerate(Shuffler(str(seed)).pack(RULES, 1))
    )
    chi_squared = sum((seen[at, card] - 100) ** 2 / 100 for at in range(52) for card in PACK)
    # An even shuffle gives 2,652 with a standard deviation of 74.
    assert 2400 < chi_squared < 2900


def test_the_order_of_contributions_does_not_matter_but_each_one_does():
    packs = [Shuffler("5eed", luck).pack(RULES, 1) for luck in ("ab", "ba", "a", "ac", "")]
    assert packs[0] == packs[1]
    assert len(set(packs)) == 4


def test_the_method_in_the_manual_is_the_one_in_use():
    manual = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1], manual)
    shuffler, key = Shuffler("5eed", ["b0", "a1"]), manual["key_of"]("5eed", ["b0", "a1"])
    two_packs = read_rules({"game": "classic"}, 8)
    assert list(shuffler.pack(two_packs, 3)) == manual["shuffled"](PACK * 2, key, "pack 3")
    assert list(shuffler.refills(2)(PACK[:9], 4)) == manual["shuffled"](PACK[:9], key, "refill 2 4")
    assert shuffler.dealer(RULES, 1) == manual["below"](5, manual["stream"](key, "dealer"))


def test_the_method_never_changes_or_old_records_would_fail():
    assert " ".join(Shuffler("5eed", ["b0", "a1"]).pack(RULES, 1)[:7]) == "7C 7D QC JS TD 9S 5D"
