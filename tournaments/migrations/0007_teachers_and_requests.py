"""Marks the children on sign-in cards as pupils, and asks guardians about existing contacts.

Sharing a table used to let anybody invite a child. Each such person becomes a request.
"""

from django.apps.registry import Apps
from django.db import migrations


def mark_pupils(apps: Apps, schema_editor: object) -> None:
    on_cards = apps.get_model("tournaments", "Person").objects.exclude(card_hash="")
    players = apps.get_model("accounts", "Player").objects
    players.filter(pk__in=on_cards.values("player")).exclude(parent=None).update(
        parent_is_teacher=True
    )


def ask_about_contacts(apps: Apps, schema_editor: object) -> None:
    players, contact = apps.get_model("accounts", "Player"), apps.get_model("accounts", "Contact")
    seats = apps.get_model("games", "Seat").objects.filter(match__started_at__isnull=False)
    for child, parent in players.objects.exclude(parent=None).values_list("pk", "parent"):
        shared = seats.filter(match__in=seats.filter(player=child).values("match"))
        met = players.objects.filter(pk__in=shared.values("player"), is_deleted=False)
        others = met.exclude(pk=parent).exclude(parent=parent).values_list("pk", flat=True)
        contact.objects.bulk_create(
            [contact(child_id=child, other_id=other) for other in others], ignore_conflicts=True
        )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_guardians_and_contacts"),
        ("games", "0011_removed_players"),
        ("tournaments", "0006_club_reports"),
    ]

    operations = [
        migrations.RunPython(mark_pupils, migrations.RunPython.noop),
        migrations.RunPython(ask_about_contacts, migrations.RunPython.noop),
    ]
