"""Ended events keep their count, drawn brackets their shape, and exact doubles get numbers."""

from typing import Any

from django.db import migrations
from django.db.models import Count, Max


def mark_events(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("tournaments", "Event").objects
    events.exclude(ended_at=None).update(old_count=True)
    drawn = [pk for pk, seeds in events.values_list("pk", "seeds") if seeds]
    for pk in drawn:
        events.filter(pk=pk).update(old_bracket=True)


def number_doubles(apps: Any, schema_editor: Any) -> None:
    people = apps.get_model("tournaments", "Person").objects
    alike = people.values("club", "name", "twin").annotate(count=Count("pk")).order_by()
    for double in list(alike.filter(count__gt=1).values("club", "name", "twin")):
        for person in list(people.filter(**double).order_by("pk"))[1:]:
            namesakes = people.filter(club=person.club_id, name_key=person.name_key)
            last = namesakes.aggregate(last=Max("twin"))["last"]
            people.filter(pk=person.pk).update(twin=last + 1)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_byes_and_old_events")]
    operations = [
        migrations.RunPython(mark_events, migrations.RunPython.noop),
        migrations.RunPython(number_doubles, migrations.RunPython.noop),
    ]
