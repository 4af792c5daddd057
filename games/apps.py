"""The app's configuration."""

from django.apps import AppConfig
from django.utils.translation import gettext

from games.engine.language import translate_with


class GamesConfig(AppConfig):
    """The games app, which hands Django's translator to the engine at start-up."""

    name = "games"

    def ready(self) -> None:
        translate_with(gettext)
