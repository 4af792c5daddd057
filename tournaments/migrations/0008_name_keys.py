"""Keys to find and sort clubs and people by, filled for the rows that are already there."""

from typing import Any

from django.db import migrations
from django.db.models import F

from accounts.models.name_keys import NameKeyField, NameKeyQuerySet


def fill(apps: Any, schema_editor: Any) -> None:
    for model in ("Club", "Person"):  # writing a name writes its key
        NameKeyQuerySet(apps.get_model("tournaments", model)).update(name=F("name"))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_teachers_and_requests")]
    operations = [
        migrations.AddField("club", "name_key", NameKeyField(max_length=255)),
        migrations.AddField("person", "name_key", NameKeyField(max_length=255)),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
