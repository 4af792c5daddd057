"""A new name in the code. No table or column changes."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_plain_names")]
    operations = [
        migrations.AlterModelTable("report", "tournaments_report"),
        migrations.RenameModel("Report", "ScoreReport"),
    ]
