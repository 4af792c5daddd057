"""Byes granted ahead, removed members, and more that an event remembers."""

from django.conf import settings
from django.db import migrations, models

from tournaments.models.log import action_choices


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0008_name_keys"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]
    operations = [
        migrations.CreateModel(
            "Bye",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        "tournaments.entrant", models.CASCADE, related_name="byes", db_index=False
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                (
                    "halves",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Half a point"), (2, "A whole point")], default=1
                    ),
                ),
            ],
            options={
                "ordering": ["round", "pk"],
                "constraints": [
                    models.UniqueConstraint(fields=["entrant", "round"], name="one_bye_a_round"),
                    models.CheckConstraint(
                        condition=models.Q(halves__range=(1, 2)), name="bye_has_a_worth"
                    ),
                ],
            },
        ),
        migrations.AddField(
            "club",
            "removed",
            models.ManyToManyField(
                settings.AUTH_USER_MODEL, related_name="removed_from_clubs", editable=False
            ),
        ),
        migrations.AddField("event", "drafted_by_hand", models.BooleanField(default=False)),
        migrations.AddField("event", "old_bracket", models.BooleanField(default=False)),
        migrations.AddField("event", "old_count", models.BooleanField(default=False)),
        migrations.AddField("event", "paused_at", models.DateTimeField(null=True)),
        migrations.AlterField(
            "logentry",
            "action",
            models.CharField(max_length=16, choices=action_choices, db_column="deed"),
        ),
    ]
