from django.apps import AppConfig
from django.utils.translation import gettext

from games.engine.language import translate_with


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        translate_with(gettext)
