"""The site's app configuration."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class SiteConfig(AppConfig):
    """Connects the signals that span apps, and loads the Celery app."""

    name = "goboom_site"

    def ready(self) -> None:
        # Importing the Celery app makes it the one that tasks are sent through.
        from goboom_site import celery  # noqa: F401
        from goboom_site.personal import adoption
        from goboom_site.personal.erasing import erase
        from tournaments.clubs.people import card_withdrawn

        user_logged_in.connect(adoption.adopt_guest)
        card_withdrawn.connect(lambda player, **_: erase(player), weak=False)
