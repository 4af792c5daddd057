import pytest
from django.test import Client

from games.bots import BOTS
from games.models import Match
from games.tables import hints, opening
from games.tables.refusals import NotAllowed, StaleRequest
from games.tasks import turns
from tests.conftest import browser_of
from tests.games.finished import QUICK
from tests.games.setups import fresh, moves, rigged, stacked_at, table
from tests.rig.pages import Page


def ask(player, match):
    address = f"{match.get_absolute_url()}hint/"
    return browser_of(player).post(address, {"version": match.version}, follow=True)


def page(player, match):
    return Page((browser_of(player) if player else Client()).get(match.get_absolute_url()))


@pytest.mark.process
def test_a_hint_names_the_masters_card_and_a_reason_to_its_player_alone(ann, ben):
    match = stacked_at(table(ann, ben, hand_size=3, **QUICK), "AH 2C 5H 3C 5S 4D 3H")
    match = moves(match, "AH draw")
    assert page(ann, match).find(id="hint")
    assert not page(ben, match).find(id="hint")
    own = Page(ask(ann, match))
    assert "Play the five of hearts. Ben had to draw on hearts, and so may have none." in own.text
    assert [b["data-card"] for b in own.find(tag="button") if "pointed" in b.get("class", "")] == [
        "5H"
    ]
    assert "left out of" not in own.text, "that was told before"
    assert own.moves == ["5S", "5H"]
    for other in (ben, None):
        assert "five of hearts" not in page(other, match).html
        assert "With hints" in page(other, match).text


@pytest.mark.process
def test_a_hint_lasts_one_move_and_takes_the_match_out_of_the_statistics(ann, ben):
    match = rigged(table(ann, ben, **QUICK), "AH KH QH", "2H 3H 4H 5H")
    hinted = hints.take_hint(match.code, ann, match.version).seated[0].hint
    assert hints.take_hint(match.code, ann, match.version).version == match.version + 1, "twice"
    first, second = (card for card in ("AH", "KH", "QH") if card != hinted)
    match = moves(fresh(match), f"{first} 2H")
    assert page(ann, match).find(id="hint")
    match = moves(match, f"{second} 3H {hinted}")
    assert [result.aided for result in match.results.all()] == [True, True]


@pytest.mark.parametrize("game", ["classic", "duel", "eights"])
def test_a_hints_cost_is_told_before_it_is_taken(ann, ben, game):
    match = rigged(table(ann, ben, game=game), "3H 4H 5H", "6H 7H 9H", stock="TH JH")
    asker = page((ann, ben)[match.state.turn], match)
    (button,) = asker.find(id="hint")
    assert (button["type"], button.get("data-opens")) == ("button", "hint-cost")
    assert "left out of the statistics, for everybody at the table" in asker.text
    assert asker.find(id="take-hint", formaction=f"{match.get_absolute_url()}hint/")
    assert not page(None, match).find(id="hint-cost")


@pytest.mark.parametrize(("open_hands", "assisted"), [(True, False), (False, True)])
def test_a_hint_that_costs_nothing_takes_one_press(ann, open_hands, assisted):
    match = table(ann, "tips", open_hands=open_hands, setup={"assisted": assisted})
    own = page(ann, rigged(match, "AH KH", "2H 3H"))
    assert own.find(id="hint", formaction=f"{match.get_absolute_url()}hint/")
    assert "left out of" not in own.text


@pytest.mark.parametrize("change", [{"rated": True}, {"kind": "tournament"}, {"kind": "lesson"}])
def test_there_are_no_hints_in_rated_games_or_tournaments(ann, ben, change):
    match = rigged(table(ann, ben), "AH KH", "2H 3H")
    Match.objects.update(**change)
    assert not page(ann, match).find(id="hint")
    assert "There are no hints" in Page(ask(ann, match)).text
    assert not fresh(match).assisted


def test_a_hint_is_only_for_the_player_to_move_in_the_position_they_saw(ann, ben, outsider):
    match = rigged(table(ann, ben), "AH KH QH", "2H 3H 4H")
    for player, refusal in ((ben, StaleRequest), (outsider, NotAllowed), (None, NotAllowed)):
        with pytest.raises(refusal):
            hints.take_hint(match.code, player, match.version)
    moves(fresh(match), "AH 2H")
    with pytest.raises(StaleRequest, match="moved on"):
        hints.take_hint(match.code, ann, match.version)
    assert not fresh(match).assisted


@pytest.mark.process
def test_a_hint_does_not_wind_the_clock_back(ann, ben):
    match = rigged(table(ann, ben, setup={"turn_seconds": 30}), "AH KH", "2H 3H")
    assert hints.take_hint(match.code, ann, match.version).due_at == match.due_at


@pytest.mark.parametrize("drawn", ["5D", "9S"])
def test_in_duel_a_hint_is_offered_whether_or_not_the_drawn_card_fits(ann, ben, drawn):
    match = rigged(table(ann, ben, game="duel"), "3D 4D", "7C 8C", stock=f"{drawn} 6H")
    assert page(ben, moves(match, "3D draw")).find(id="hint")


def test_a_hint_comes_from_the_best_bot(ann, ben, monkeypatch):
    asked = []
    monkeypatch.setattr(hints, "move_or_fallback", lambda bot, view: asked.append(bot) or "5D")
    ask(ann, rigged(table(ann, ben), "5D 2C", "9D KD"))
    assert asked == [BOTS["master"]]


@pytest.mark.process
def test_a_table_goes_on_when_its_bot_is_broken(ann, monkeypatch):
    match = moves(rigged(table(ann, "expert"), "5D 2C", "9D KD 3S"), "5D")
    monkeypatch.setitem(BOTS, "expert", divmod)
    turns.take_next_step(match.code, match.version)
    assert fresh(match).state.history[-1] == (1, "KD")


def test_play_now_takes_a_level_and_the_home_page_remembers_it(ann):
    client = browser_of(ann)
    client.post("/play-now/", {"level": "expert"})
    assert [seat.bot for seat in Match.objects.get().seated] == ["", *["expert"] * 3]
    opening.first_game(ann)
    assert Page(client.get("/")).find(name="level", value="expert")
    options = Page(client.get("/play/")).find(name="level")
    assert [one["value"] for one in options] == ["gentle", "tips", "strong", "expert", "master"]
    assert [one["value"] for one in options if "checked" in one] == ["expert"]


@pytest.mark.parametrize(("game", "is_told"), [("classic", False), ("eights", True)])
def test_a_waiting_room_says_where_the_master_is_only_the_champion(ann, game, is_told):
    room = page(ann, opening.open_table(ann, {"game": game}, 2))
    assert room.find(name="level", value="master")
    assert ("plays as the Champion does" in room.text) == is_told
