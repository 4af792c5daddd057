"""`goboom demo`, which fills an empty site with sample data."""

import secrets
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from accounts.models import Player
from games.models import Match
from goboom_site import demo
from goboom_site.management.base import PlainCommand, progress
from goboom_site.management.migrating import migrated


class Command(PlainCommand):
    help = "Fill an empty site with sample players, their matches and a club."

    def handle(self, *args: Any, **options: Any) -> None:
        password = secrets.token_hex(8)
        # One transaction, so that a site is never left half filled, which could not be refilled.
        with migrated(), transaction.atomic():
            if Player.objects.exists() or Match.objects.exists():
                raise CommandError(
                    "This site already has players or matches, so nothing was changed. "
                    "For a demo, set GOBOOM_DATA_DIR or DATABASE_URL to an empty place."
                )
            players = demo.sample_players(password)
            with progress(" steps", demo.STEPS) as bar:
                for _step in demo.fill(players):
                    bar.update()
            matches = Match.objects.count()
        self.stdout.write(
            f"Made {len(players)} sample players, {matches} matches and a club. "
            "Run 'goboom serve', and sign in:\n"
            f"  Username: {players[0].username}\n"
            f"  Password: {password}"
        )
