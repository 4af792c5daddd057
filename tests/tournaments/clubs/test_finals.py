import pytest

from games.models import Kind
from games.tables.refusals import Refusal
from tests.accounts.notifications.setups import titles
from tests.conftest import account, browser_of
from tests.rig.pages import Page
from tests.tournaments.room_setups import evening, played, seating
from tests.tournaments.setups import club_of, open_matches, worked
from tests.tournaments.week_setups import night
from tournaments import tasks
from tournaments.clubs import finals, membership, people
from tournaments.events import organising
from tournaments.events.answers import answer
from tournaments.events.room import door
from tournaments.models import Event, Season


@pytest.fixture
def season(ann):
    """Its table is in the order of the alphabet, from Abe to Hal."""
    club = club_of(ann, public=True)
    season = club.seasons.create(name="Spring")
    names = "Hal, Gus, Fay, Eve, Di, Cy, Bea, Abe"
    played(evening(ann, names, club, rounds=1, table_size=8, season=season), ann)
    return season


def with_account(season, name):
    membership.join(season.club, player := account(name))
    people.link(season.club.people.get(name=name), player)
    return player


def field(event):
    return " ".join(
        f"{one}:{one.seed}{'?' * (one.presence != 'in')}" for one in event.entrants.all()
    )


def test_the_top_are_seeded_in_order_and_the_next_wait(season, ann):
    final = night(season.club, format="knockout", table_size=2, season=season)
    finals.take_entrants(final.code, ann, season, top=4)
    assert field(final) == "Abe:1 Bea:2 Cy:3 Di:4 Eve:5? Fay:6? Gus:7? Hal:8?"
    door.tick_everyone(final.code, ann)
    organising.start(final.code, ann)
    assert sorted(map(sorted, seating(worked(final)))) == [["Abe", "Di"], ["Bea", "Cy"]]
    assert Event.objects.get(pk=final.pk).season is None


def test_a_final_over_days_opens_the_games_of_those_with_accounts(season, ann):
    for name in ("Abe", "Cy", "Di"):
        with_account(season, name)
    final = night(season.club, in_room=False, over_days=True, format="round_robin", table_size=2)
    finals.take_entrants(final.code, ann, season, top=4)
    assert field(final) == "Abe:1 Cy:2 Di:3"
    organising.start(final.code, ann)
    assert [match.kind for match in open_matches(worked(final))] == [Kind.OVER_DAYS] * 3


def test_a_qualifier_is_told_nobody_is_invited_and_a_reserve_takes_a_free_place(season, ann):
    abe, cy = with_account(season, "Abe"), with_account(season, "Cy")
    finals.take_entrants((final := night(season.club)).code, ann, season, top=2)
    tasks.tell_of_dates()
    assert [titles(one) for one in (abe, cy, ann)] == [
        ["You have qualified for Club night!"],
        ["You are on the waiting list for Club night"],
        [],
    ]
    with pytest.raises(Refusal, match="a yes or a no"):
        answer(final.code, abe, abe, "maybe")
    answer(final.code, abe, abe, "no")
    assert field(final).startswith("Bea:2 Cy:3 Di:4?")
    assert titles(cy) == ["You have a place in Club night"]


def test_taking_them_again_keeps_links_passes_over_the_absent_and_queues_the_others(season, ann):
    abe, bea = with_account(season, "Abe"), with_account(season, "Bea")
    final = night(season.club)
    answer(final.code, ann, ann, "coming")
    finals.take_entrants(final.code, ann, season, top=4)
    keys = {str(one): one.key for one in final.entrants.all()}
    answer(final.code, abe, abe, "no")
    membership.remove(season.club, bea, season.club.members.get(player=bea).pk)
    finals.take_entrants(final.code, ann, season, top=2)
    assert field(final) == "Cy:1 Di:2 Eve:3? Fay:4? Gus:5? Hal:6? Ann:None?"
    assert all(keys[str(one)] == one.key for one in final.entrants.all())


def test_a_final_is_held_as_its_season_was_and_is_made_once(season, ann):
    address, browser = f"{season.get_absolute_url()}final/", browser_of(ann)
    assert Page(browser.get(address)).find(name="in_room", value="on", checked=None)
    for _press in range(2):
        browser.post(address, {"name": "Final", "format": "knockout", "preset": "classic"})
    assert season.finals.count() == 1


def test_an_online_final_says_who_has_no_account(season, ann):
    final = night(season.club, in_room=False)
    with_account(season, "Bea")
    with pytest.raises(Refusal, match="Fewer than two"):
        finals.take_entrants(final.code, ann, season, top=2)
    text = Page(browser_of(ann).get(f"{final.get_absolute_url()}qualify/")).text
    assert "Abe 8 points Has no account to play online Bea 7 points Seed 1" in text


def test_showing_enters_nobody_and_a_tie_at_the_cut_is_pointed_out(season, ann):
    season.events.get().entrants.filter(place=3).update(club_points=7)
    final, browser = night(season.club), browser_of(ann)
    for top, is_tied in ((2, True), (3, False)):
        page = browser.post(
            f"{final.get_absolute_url()}qualify/", {"season": season.pk, "top": top}
        )
        assert bool(Page(page).find(id="tied")) == is_tied
    assert field(final) == ""


def test_the_champion_tops_a_season_that_is_over_unless_there_is_a_final(season, ann, client):
    def roll():
        return Page(client.get(f"{season.club.get_absolute_url()}champions/")).text

    assert "Abe Spring · Leading so far" in roll()
    assert "Most tournaments won Abe 1 win" in roll()
    Season.objects.update(is_over=True)
    assert "Abe Spring · Top of the table" in roll()
    final = night(season.club, format="knockout", table_size=2)
    finals.take_entrants(final.code, ann, season, top=2)
    assert "Abe Spring · Leading so far" in roll()
    final.entrants.filter(seed__in=[2, 3]).update(checked_in=True)
    organising.start(final.code, ann)
    played(final, ann)
    assert "Bea Spring · Won the final" in roll()


def test_a_child_champion_has_a_made_name_for_outsiders(season, ann, client):
    season.club.people.filter(name="Abe").update(is_child=True)
    address = f"{season.club.get_absolute_url()}champions/"
    assert "Abe" in Page(browser_of(ann).get(address)).text
    assert "Abe" not in Page(client.get(address)).text
