from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games.tasks.settling import arranged_news
        from tournaments.events.results import take_news

        arranged_news.connect(take_news)
