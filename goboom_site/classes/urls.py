"""The routes of a class."""

from django.urls import include, path

from goboom_site.classes.views import overview, play, progress, year_end

of_class = [
    path("", overview.overview, name="class"),
    path("play/", play.board, name="class-play"),
    path("play/stream/", play.stream, name="class-stream"),
    path("play/seat/", play.seat, name="class-seat"),
    path("play/stand-in/", play.stand_in, name="class-stand-in"),
    path("play/end-table/", play.end_table, name="class-end-table"),
    path("play/end/", play.end_lesson, name="class-end-lesson"),
    path("progress/", progress.progress, name="class-progress"),
    path("progress.csv", progress.export, name="class-progress-file"),
    path("year-end/", year_end.year_end, name="class-year-end"),
    path("year-end/links/", year_end.links, name="class-links"),
    path("year-end/erasing/", year_end.erasing, name="class-erasing"),
]

urlpatterns = [
    path("new-class/", overview.new_class, name="new-class"),
    path("class-call/", play.call, name="class-call"),
    path("<slug:code>/class/", include(of_class)),
]
