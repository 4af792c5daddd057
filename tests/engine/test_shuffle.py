from collections import Counter

from games.engine import Shuffler, read_rules
from games.engine.cards import PACK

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
