from games.engine import view_of
from tests.games.engine.positions import dealt, play


def drawing(**options):
    return play(dealt("JD 2C", "TH 3S AC 4C", stock="9H JS 5D", **options), "JD draw")


def test_a_seat_sees_its_sorted_hand_its_own_draws_and_its_moves():
    view = view_of(drawing(), 1, [0, 12])
    assert view.hand == ("4C", "AC", "3S", "9H", "TH")
    assert view.history == ((0, "JD"), (1, "draw", "9H"))
    assert (view.legal, view.counts, view.stock, view.totals) == (("draw",), (1, 5), 2, (0, 12))


def test_others_see_that_a_card_was_drawn_but_not_which():
    view = view_of(drawing(), 0, [0, 0])
    assert view.history == ((0, "JD"), (1, "draw"))
    assert (view.legal, view.hands) == ((), None)


def test_open_hands_are_face_up_to_the_players_but_not_to_spectators():
    state = drawing(open_hands=True)
    assert view_of(state, 1, [0, 0]).hands[0] == ("2C",)
    spectator = view_of(state, None, [0, 0])
    assert (spectator.hand, spectator.hands) == ((), None)


def test_every_hand_is_shown_once_the_round_is_over():
    assert view_of(play(dealt("JD", "3S"), "JD"), None, [0, 0]).hands == ((), ("3S",))
