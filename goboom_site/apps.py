"""The site's app configuration."""

from django.apps import AppConfig, apps
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate, pre_migrate


class SiteConfig(AppConfig):
    """Connects the signals that span apps, and loads the Celery app."""

    name = "goboom_site"

    def ready(self) -> None:
        from accounts.signing_in.sessions import guest_claimed
        from goboom_site import celery  # noqa: F401 (so that tasks are sent through it)
        from goboom_site.backups import sequences
        from goboom_site.personal import adoption
        from goboom_site.personal.erasing import withdraw_card
        from tournaments.clubs.people import card_withdrawn

        user_logged_in.connect(adoption.adopt_idle_guest)
        guest_claimed.connect(adoption.adopt_guest)
        card_withdrawn.connect(withdraw_card)
        once = apps.get_app_config("accounts")  # these are sent for each app with models
        pre_migrate.connect(sequences.note_last_ids, once)
        post_migrate.connect(sequences.restore_last_ids, once)
