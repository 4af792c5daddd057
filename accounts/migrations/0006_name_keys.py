"""Keys to find and sort names by, filled for the rows that are already there."""

from typing import Any

from django.db import migrations
from django.db.models import F

from accounts.models.name_keys import NameKeyField, NameKeyQuerySet


def fill(apps: Any, schema_editor: Any) -> None:
    # Writing a name writes its key.
    NameKeyQuerySet(apps.get_model("accounts", "Player")).update(
        username=F("username"), display_name=F("display_name")
    )
    NameKeyQuerySet(apps.get_model("accounts", "Report")).update(name=F("name"))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_guardians_and_contacts")]
    operations = [
        migrations.AddField("player", "display_name_key", NameKeyField(max_length=255)),
        migrations.AddField("player", "username_key", NameKeyField(max_length=255)),
        migrations.AddField("report", "name_key", NameKeyField(max_length=255)),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
