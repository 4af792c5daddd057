from django.urls import include, path

from games.views import actions, matches, rules, table

at_table = [
    path("", table.table, name="table"),
    path("stream/", table.stream, name="table-stream"),
    path("scores/", table.scores, name="table-scores"),
    path("record.json", table.record, name="table-record"),
    path("sit/", actions.sit),
    path("leave/", actions.leave),
    path("bots/", actions.add_bots),
    path("clear/", actions.clear_seat),
    path("start/", actions.start),
    path("move/", actions.move, name="table-move"),
    path("ready/", actions.ready),
]

urlpatterns = [
    path("play-now/", matches.play_now, name="play-now"),
    path("matches/", matches.my_matches, name="my-matches"),
    path("tables/new/", matches.new_table, name="new-table"),
    path("tables/<slug:code>/", include(at_table)),
    path("rules/", rules.index, name="rules"),
    path("rules/<slug:game>/", rules.of_game, name="game-rules"),
    path("fair-shuffle/", rules.fair_shuffle, name="fair-shuffle"),
    path("cards.svg", table.cards, name="cards"),
]
