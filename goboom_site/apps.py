"""The site's app configuration."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class SiteConfig(AppConfig):
    """Connects the signals that span apps, and loads the Celery app."""

    name = "goboom_site"

    def ready(self) -> None:
        from accounts.signing_in.sessions import guest_claimed
        from goboom_site import celery  # noqa: F401 (so that tasks are sent through it)
        from goboom_site.personal import adoption
        from goboom_site.personal.erasing import withdraw_card
        from tournaments.clubs.people import card_withdrawn

        user_logged_in.connect(adoption.adopt_idle_guest)
        guest_claimed.connect(adoption.adopt_guest)
        card_withdrawn.connect(withdraw_card)
