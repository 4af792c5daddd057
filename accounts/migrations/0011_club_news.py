"""Whatever a player chose for news of tournaments also holds for the new sort, clubs' news."""

from typing import Any

from django.db import migrations


def follow_tournaments(apps: Any, schema_editor: Any) -> None:
    settings = apps.get_model("accounts", "NotificationSettings")
    saved = list(settings.objects.only("mailed", "not_pushed"))
    for one in saved:
        for sorts in (one.mailed, one.not_pushed):
            if "events" in sorts:
                sorts.append("clubs")
    settings.objects.bulk_update(saved, ["mailed", "not_pushed"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_notifications")]
    operations = [migrations.RunPython(follow_tournaments, migrations.RunPython.noop)]
