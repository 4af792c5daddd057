"""What a series dropped, and what last happened to a date."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0015_classes"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="change",
            field=models.CharField(
                blank=True,
                choices=[
                    ("time", "Time"),
                    ("venue", "Venue"),
                    ("cancelled", "Cancelled"),
                    ("put_back", "Put Back"),
                ],
                max_length=9,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="is_dropped",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="moved_from",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="series",
            name="repeat",
            field=models.CharField(
                choices=[
                    ("weekly", "Every week"),
                    ("fortnightly", "Every two weeks"),
                    ("monthly", "Monthly, like the first Tuesday"),
                    ("monthly_last", "At each month's end, like the last Tuesday"),
                ],
                max_length=12,
            ),
        ),
    ]
