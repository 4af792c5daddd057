from django.urls import URLPattern, URLResolver, include, path, re_path

from games.views import actions, lobby, matches, opening, players, rules, table

at_table = [
    path("", table.table, name="table"),
    path("stream/", table.stream, name="table-stream"),
    path("scores/", table.scores, name="table-scores"),
    path("record.json", table.record, name="table-record"),
    path("qr.svg", table.qr_code),
    path("here/", actions.still_here),
    path("decline/", players.decline, name="table-decline"),
    *(path(f"{name}/", view, name=f"table-{name}") for name, view in actions.ACTIONS.items()),
]
of_player = [
    path("", players.profile, name="profile"),
    path("block/", players.block, name="block"),
    path("report/", players.report, name="report"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("play-now/", opening.play_now, name="play-now"),
    path("learn/", opening.learn, name="learn"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("lobby/stream/", lobby.stream, name="lobby-stream"),
    path("join/", lobby.join, name="join"),
    path("matches/", matches.my_matches, name="my-matches"),
    path("tables/new/", opening.new_table, name="new-table"),
    path("tables/<slug:code>/", include(at_table)),
    re_path(r"^players/(?P<username>[A-Za-z0-9._-]+)/", include(of_player)),
    path("companions/<int:pk>/invite/", players.invite_again, name="invite-again"),
    path("rules/", rules.index, name="rules"),
    path("rules/<slug:game>/", rules.of_game, name="game-rules"),
    path("fair-shuffle/", rules.fair_shuffle, name="fair-shuffle"),
    path("cards.svg", table.cards, name="cards"),
]
