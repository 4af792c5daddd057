"""Series, answers, announcements, calendars and finals."""

import secrets

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0012_master_level"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="time_zone",
            field=models.CharField(blank=True, max_length=64, verbose_name="Time zone"),
        ),
        migrations.AddField(
            model_name="event",
            name="description",
            field=models.TextField(
                blank=True, max_length=2000, verbose_name="Description (optional)"
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="final_of",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="finals",
                to="tournaments.season",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="last_change",
            field=models.PositiveIntegerField(default=0),
        ),
        # True at first, so that an upgrade invites nobody to the events that were already there.
        migrations.AddField(
            model_name="event", name="members_invited", field=models.BooleanField(default=True)
        ),
        migrations.AlterField(
            model_name="event", name="members_invited", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="event",
            name="series_date",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="venue",
            field=models.CharField(blank=True, max_length=200, verbose_name="Venue (optional)"),
        ),
        migrations.AddField(
            model_name="event",
            name="venue_is_public",
            field=models.BooleanField(default=False, verbose_name="Show the venue to everybody"),
        ),
        migrations.AddField(
            model_name="season",
            name="is_over",
            field=models.BooleanField(default=False, verbose_name="The season is over"),
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("words", models.TextField(max_length=2000, verbose_name="Announcement")),
                (
                    "pinned",
                    models.BooleanField(default=False, verbose_name="Pin it to the club's page"),
                ),
                ("posted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("edited_at", models.DateTimeField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="announcements",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="tournaments.club",
                    ),
                ),
            ],
            options={
                "ordering": ["-pinned", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reply",
                    models.CharField(
                        choices=[("coming", "Coming"), ("maybe", "Maybe"), ("no", "Not coming")],
                        max_length=6,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="tournaments.event",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CalendarLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=secrets.token_hex, max_length=64, unique=True)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calendar_link",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("settings", models.JSONField()),
                (
                    "repeat",
                    models.CharField(
                        choices=[
                            ("weekly", "Every week"),
                            ("fortnightly", "Every two weeks"),
                            ("monthly", "Every month, such as the first Tuesday"),
                            ("monthly_last", "Every month, such as the last Tuesday"),
                        ],
                        max_length=12,
                    ),
                ),
                ("first", models.DateField()),
                ("time", models.TimeField()),
                ("until", models.DateField(null=True)),
                ("last_change", models.PositiveIntegerField(default=0)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="series",
                        to="tournaments.club",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="series",
                        to="tournaments.season",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "series",
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="event",
            name="series",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="events",
                to="tournaments.series",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                fields=("series", "series_date"), name="date_made_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(fields=("event", "player"), name="answered_once"),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.CheckConstraint(
                condition=models.Q(("reply", "coming"), _negated=True), name="coming_is_an_entry"
            ),
        ),
    ]
