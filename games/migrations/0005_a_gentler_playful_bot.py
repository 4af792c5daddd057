from typing import Any

from django.db import migrations


def rename(apps: Any, schema_editor: Any) -> None:
    for model in ("Seat", "Move"):
        apps.get_model("games", model).objects.filter(bot="random").update(bot="gentle")


class Migration(migrations.Migration):
    dependencies = [("games", "0004_bots_and_the_coach")]
    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
