"""New names in the code. No table or column changes."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]
    operations = [
        migrations.AlterModelTable("table", "tournaments_table"),
        migrations.RenameModel("Table", "EventTable"),
        migrations.AlterModelTable("chair", "tournaments_chair"),
        migrations.RenameModel("Chair", "Assignment"),
        migrations.AlterField(
            "assignment",
            "table",
            models.ForeignKey("tournaments.eventtable", models.CASCADE, related_name="assignments"),
        ),
        migrations.AlterField(
            "assignment",
            "entrant",
            models.ForeignKey(
                "tournaments.entrant", models.CASCADE, related_name="assignments", db_index=False
            ),
        ),
        migrations.AlterField(
            "logentry",
            "deed",
            models.CharField(
                choices=[
                    ("edited", "The settings were changed."),
                    ("started", "The tournament started."),
                    ("too_few", "It was time to start, but fewer than two were ready."),
                    ("paused", "The tournament was paused."),
                    ("resumed", "The tournament went on."),
                    ("more_time", "Open tables were given %(minutes)d more minutes."),
                    ("rounds", "The number of rounds was changed from %(old)d to %(new)d."),
                    ("awarded", "The result of round %(round)d, table %(table)d was awarded."),
                    ("corrected", "The result of round %(round)d, table %(table)d was corrected."),
                    ("undone", "A correction of round %(round)d, table %(table)d was undone."),
                    ("voided", "Later matches made void by that: %(count)d."),
                    ("kept", "Later matches kept in spite of that: %(count)d."),
                    ("published", "The tables of round %(round)d were published."),
                    ("seated_late", "%(name)s was added to table %(table)d of round %(round)d."),
                    ("absent", "%(name)s did not play round %(round)d."),
                    ("present", "%(name)s did play round %(round)d after all."),
                    ("time_called", "Time was called."),
                    ("cancelled", "The tournament was cancelled."),
                    ("finished", "The tournament finished."),
                    ("late_entry", "%(name)s entered late."),
                    ("sat_out", "%(name)s is sitting out."),
                    ("came_back", "%(name)s came back."),
                    ("withdrew", "%(name)s withdrew."),
                    ("no_show", "%(name)s did not come to round %(round)d, and was withdrawn."),
                ],
                db_column="deed",
                max_length=16,
            ),
        ),
        migrations.RenameField("logentry", "deed", "action"),
    ]
