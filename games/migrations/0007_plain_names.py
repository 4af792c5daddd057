"""New names in the code. No table or column changes."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0006_pulse")]
    operations = [
        migrations.AlterField(
            "seat",
            "keeper",
            models.ForeignKey(
                settings.AUTH_USER_MODEL,
                models.PROTECT,
                null=True,
                related_name="shared_seats",
                db_column="keeper_id",
            ),
        ),
        migrations.RenameField("seat", "keeper", "device_owner"),
        migrations.AlterField(
            "seat", "luck", models.CharField(max_length=64, blank=True, db_column="luck")
        ),
        migrations.RenameField("seat", "luck", "shuffle_contribution"),
        migrations.AlterField(
            "pad",
            "keeper",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.CASCADE, related_name="pads", db_column="keeper_id"
            ),
        ),
        migrations.RenameField("pad", "keeper", "scorekeeper"),
    ]
