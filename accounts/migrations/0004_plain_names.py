"""New names in the code. No table or column changes."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_bot_accounts")]
    operations = [
        migrations.AlterField(
            "player",
            "still",
            models.BooleanField("Less movement", default=False, db_column="still"),
        ),
        migrations.RenameField("player", "still", "reduce_motion"),
    ]
