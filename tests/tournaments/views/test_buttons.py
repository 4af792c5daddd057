"""A form's values reach an event by name, and have the types that the form declares."""

from typing import get_args, get_origin, get_type_hints

import pytest

from tests.conftest import browser_of
from tests.tournaments.room_setups import evening, named, published, walk_in
from tests.tournaments.setups import club_of, event_of
from tournaments.forms import buttons, club, desk, results, room, sign_in_cards
from tournaments.models import Wish

SAMPLES = {
    buttons.IdForm: {"id": "1"},
    buttons.IdsForm: {"ids": ["1", "2"]},
    club.RoleForm: {"id": "1", "role": "2"},
    club.MemberForm: {"id": "1"},
    club.GroupForm: {"group": "Reds"},
    club.TickedGroupForm: {"ids": ["1"], "group": "Reds"},
    desk.TableForm: {"table": "b" * 12},
    desk.ReasonForm: {},
    desk.BotsForm: {"number": "2", "level": "tips"},
    desk.MinutesForm: {"minutes": "5"},
    desk.RoundsForm: {"rounds": "3"},
    desk.ByeForm: {"id": "1", "round": "2", "halves": "1"},
    desk.SeedForm: {"id": "1"},
    results.CorrectionForm: {"reason": "Why"},
    sign_in_cards.CardsForm: {"ids": ["1", "2"], "done": ["1"]},
    room.TickForm: {"person": "1"},
    room.WalkInForm: {"name": "Sample", "key": "k" * 12},
    room.WishForm: {"id": "1", "want": "pin", "table": "2"},
    room.LateComerForm: {"chair": "1-2"},
    room.AbsenceForm: {"chair": "1-2"},
    room.ConfirmForm: {"report": f"1-2-{'a' * 12}"},
}


@pytest.mark.parametrize("form_class", buttons.TypedForm.__subclasses__())
def test_a_form_gives_the_names_and_types_that_it_declares(form_class):
    (declared,) = get_args(form_class.__orig_bases__[0])
    choices = ({1: "Sample"}, range(1, 3)) if form_class is desk.ByeForm else ()
    form, types = form_class(SAMPLES[form_class], *choices), get_type_hints(declared)
    assert form.is_valid()
    assert form.values.keys() == types.keys()
    for name, kind in types.items():
        assert isinstance(form.values[name], list if get_origin(kind) is list else kind), name


@pytest.fixture(params=[list, reversed], ids=["as written", "reversed"])
def post(request, monkeypatch, ann):
    """Presses one of an event's buttons, with each form's fields in one order or the other."""
    for form_class in buttons.TypedForm.__subclasses__():
        monkeypatch.setattr(form_class, "field_order", list(request.param(form_class.base_fields)))

    def press(event, button, **data):
        response = browser_of(ann).post(f"{event.get_absolute_url()}{button}/", data)
        assert response.status_code == 302

    return press


def test_bots_and_seeds_do_not_depend_on_the_order_of_fields(ann, post):
    event = event_of(ann, start=False, format="knockout")
    post(event, "bots", number=2, level="tips")
    post(event, "seed", id=event.entrants.last().pk, seed=17)
    assert list(event.entrants.values_list("bot", "seed")) == [
        ("", None),
        ("tips", None),
        ("tips", 17),
    ]


def test_wishes_do_not_depend_on_the_order_of_fields(ann, post):
    event = evening(ann, "A, B", start=False)
    a, b = (named(event, name).pk for name in "AB")
    post(event, "wish", id=a, want="apart", other=b, table=9)
    post(event, "wish", id=b, want="pin", other=a, table=9)
    assert list(Wish.objects.values_list("entrant", "want", "other", "table")) == [
        (a, "apart", b, None),
        (b, "pin", None, 9),
    ]


def test_the_door_does_not_depend_on_the_order_of_fields(ann, ben, post):
    event = evening(ann, "", club=club_of(ann, ben), start=False)
    post(event, "door", player=ben.pk)
    post(event, "door", person=event.club.people.create(name="Known").pk)
    post(event, "door", name="New", child="on", key="k" * 12)
    assert [(str(one), one.is_child) for one in event.entrants.with_names()] == [
        ("Ben", False),
        ("Known", False),
        ("New", True),
    ]


def test_a_button_with_two_ids_names_the_entrant_and_the_table_in_its_own_order(ann, post):
    event = evening(ann, "A, B, C")
    (table,), late = published(event, ann), walk_in(event, ann, "Late")
    post(event, "add-chair", chair=f"{late.pk}-{table.pk}")
    post(event, "absent", chair=f"{table.pk}-{late.pk}")
    assert table.assignments.get(absent=True).entrant == late
