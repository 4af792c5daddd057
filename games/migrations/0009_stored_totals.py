"""Tables for the stored totals, and indexes that keep long histories quick."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_outages_and_failed_steps"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=16)),
                ("size", models.PositiveSmallIntegerField()),
                ("aided", models.BooleanField()),
                ("matches", models.BigIntegerField()),
                ("deals", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Totals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("latest_at", models.DateTimeField(null=True)),
                ("whole", models.JSONField(default=dict)),
                ("public", models.JSONField(default=dict)),
                (
                    "stale",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Nothing"), (1, "Streaks"), (2, "Everything")], default=0
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
            ],
            options={
                "verbose_name_plural": "totals",
            },
        ),
        migrations.RemoveIndex(
            model_name="rating",
            name="rating_board",
        ),
        migrations.AddField(
            model_name="result",
            name="reviewed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                fields=["game", "month", "-mu", "id", "matches", "player"], name="rating_ranks"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("reviewed", True)),
                fields=["player", "finished_at"],
                name="result_reviewed",
            ),
        ),
        migrations.AddField(
            model_name="totals",
            name="opponent",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="totals",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=models.CASCADE,
                related_name="totals",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="totals",
            index=models.Index(
                condition=models.Q(("stale__gt", 0)), fields=["stale"], name="totals_stale"
            ),
        ),
        migrations.AddConstraint(
            model_name="totals",
            constraint=models.UniqueConstraint(
                fields=("player", "opponent"), name="totals_kept_once"
            ),
        ),
        *(
            step
            for name in ("best_boom", "worst_hand", "deals")
            for step in (
                migrations.RemoveIndex("result", f"result_{name}"),
                migrations.AddIndex(
                    "result",
                    models.Index(
                        fields=[f"-{name}", "finished_at"],
                        condition=models.Q(public=True),
                        name=f"result_{name}",
                    ),
                ),
            )
        ),
    ]
