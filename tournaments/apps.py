"""The app's configuration, which listens for news of its tables' matches."""

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games.tasks.settling import assigned_table_settling
        from tournaments.events.results import record_match_result

        assigned_table_settling.connect(record_match_result)
