"""Only `mode_of` knows which way an event is held. All else asks the mode."""

import ast
import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from games.tables.refusals import Refusal
from tests.tournaments.room_setups import evening, published, walk_in
from tests.tournaments.setups import club_of, event_of, worked
from tournaments.events import entries, organising
from tournaments.events.modes import EventMode
from tournaments.events.room import drafts

ROOT = Path(__file__).parents[3]
MODES = "tournaments/events/modes/"


def files_with(matches):
    """The source files in which some node of the syntax tree matches."""
    paths = (path for app in ("tournaments", "goboom_site") for path in (ROOT / app).rglob("*.py"))
    return {
        path.relative_to(ROOT).as_posix()
        for path in paths
        if path.parent.name != "migrations"
        and any(map(matches, ast.walk(ast.parse(path.read_text("utf-8")))))
    }


def takes(node, classes):
    return ".modes" in node.module and any(one.name in classes for one in node.names)


@pytest.mark.parametrize("field", ["in_room", "over_days"])
def test_only_the_function_that_picks_the_mode_reads_how_it_is_held(field):
    read = files_with(lambda node: isinstance(node, ast.Attribute) and node.attr == field)
    assert read == {f"{MODES}__init__.py"}


def test_only_what_makes_settings_names_in_room_in_a_string():
    named = files_with(lambda node: isinstance(node, ast.Constant) and node.value == "in_room")
    assert named == {"tournaments/forms/event.py", "goboom_site/demo/week.py"}


def test_templates_have_in_room_only_as_the_forms_field():
    texts = (path.read_text("utf-8") for path in (ROOT / "templates").rglob("*.html"))
    uses = [use for text in texts for use in re.findall(r"[\w.]*in_room[\w.]*", text)]
    assert uses == ["form.in_room.as_field_group"]


def test_only_the_modes_import_a_modes_class():
    modes = EventMode.__subclasses__()
    for mode in modes:
        modes += mode.__subclasses__()
    classes = {mode.__name__ for mode in modes}
    importers = files_with(lambda node: isinstance(node, ast.ImportFrom) and takes(node, classes))
    assert {name.rpartition("/")[0] + "/" for name in importers} == {MODES}


def test_a_room_takes_no_bots_and_an_online_event_no_names_or_seating_by_hand(ann):
    room = evening(ann, "", start=False)
    online = event_of(ann, club=room.club, start=False)
    with pytest.raises(Refusal, match="Bots cannot hold real cards"):
        entries.add_bots(room.code, ann, 1, "tips")
    with pytest.raises(Refusal, match="takes people by name"):
        walk_in(online, ann, "Sample")
    with pytest.raises(Refusal, match="seated by hand"):
        drafts.swap(online.code, ann, [])


def test_only_a_room_takes_an_entry_once_its_last_round_is_seated(ann, ben):
    room = evening(ann, "A, B", club=club_of(ann, ben), rounds=1)
    published(room, ann)
    assert entries.enter(room.code, ben, ben).presence == "in"
    online = event_of(ann, bots=1, club=room.club, rounds=1)
    with pytest.raises(Refusal, match="no round left"):
        entries.enter(online.code, ben, ben)


def test_more_time_in_a_room_goes_on_its_clock_from_when_time_was_called(ann):
    event = evening(ann, "A, B")
    published(event, ann)
    with pytest.raises(Refusal, match="No table is waiting"):
        organising.give_time(event.code, ann, 5)
    event.club.events.update(clock_ends_at=timezone.now() - timedelta(hours=1))
    organising.give_time(event.code, ann, 5)
    assert 290 < worked(event).seconds_left <= 300


def test_a_room_with_too_few_left_ends_without_a_last_call(ann):
    event = evening(ann, "A, B")
    entries.withdraw(event.code, ann, event.entrants.first().pk)
    assert worked(event).stage == "finished"
