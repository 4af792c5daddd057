"""The formats are listed by functions. No table or column changes."""

from django.db import migrations, models

import tournaments.models.event


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_score_report"),
    ]

    operations = [
        migrations.AlterField(
            model_name="event",
            name="finale",
            field=models.CharField(
                blank=True,
                choices=tournaments.models.event.finale_choices,
                max_length=8,
                verbose_name="After the rounds",
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="format",
            field=models.CharField(
                choices=tournaments.models.event.format_choices,
                default="mixer",
                max_length=11,
                verbose_name="Format",
            ),
        ),
    ]
