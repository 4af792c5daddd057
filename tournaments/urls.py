from django.urls import URLPattern, URLResolver, include, path, re_path

from tournaments.views import actions, clubs, corrections, desk, events, roster, seasons
from tournaments.views.room import door, seat

of_club = [
    path("", clubs.club, name="club"),
    path("members/", clubs.members, name="club-members"),
    path("settings/", clubs.settings, name="club-settings"),
    path("ask/", clubs.ask_to_join, name="club-ask"),
    path("new-link/", clubs.new_invite_link, name="club-new-link"),
    path("add-child/", clubs.add_child, name="club-add-child"),
    path("role/", clubs.set_role, name="club-role"),
    path("remove/", clubs.remove, name="club-remove"),
    path("delete/", clubs.delete, name="club-delete"),
    path("events/new/", desk.new_event, name="new-event"),
    path("roster/", roster.roster, name="club-roster"),
    path("roster/<int:pk>/", roster.person, name="club-person"),
    path("roster/merge/", roster.merge, name="club-merge"),
    path("roster/erase/", roster.erase, name="club-erase"),
    path("roster/cards/", roster.cards, name="club-cards"),
    path("roster/import/", roster.upload, name="club-import"),
    path("roster/import/<int:pk>/", roster.preview, name="club-preview"),
    path("seasons/new/", seasons.edit, name="new-season"),
    path("seasons/<int:pk>/", seasons.season, name="season"),
    path("seasons/<int:pk>/edit/", seasons.edit, name="season-edit"),
]
of_event = [
    path("", events.event, name="event"),
    path("stream/", events.stream, name="event-stream"),
    path("standings/", events.standings, name="event-standings"),
    path("rounds/<int:number>/", events.one_round, name="event-round"),
    path("entrants/<int:pk>/", events.entrant, name="event-entrant"),
    path("log/", events.log, name="event-log"),
    path("calendar.ics", events.calendar, name="event-calendar"),
    path("edit/", desk.edit, name="event-edit"),
    path("desk/", desk.desk, name="event-desk"),
    path("tables/<int:pk>/award/", desk.award, name="event-award"),
    path("tables/", corrections.choose, name="event-tables"),
    path("tables/<int:pk>/slip/", door.slip, name="event-slip"),
    path("tables/<int:pk>/correct/", corrections.correct, name="event-correct"),
    path("tables/<int:pk>/undo/", corrections.undo, name="event-undo"),
    path("desk/stream/", desk.stream, name="event-desk-stream"),
    path("door/", door.at_the_door, name="event-door"),
    path("wishes/", door.wishes, name="event-wishes"),
    path("print/<slug:what>/", door.print_page, name="event-print"),
    re_path(r"^results\.(?P<ending>csv|json)$", events.export),
    *(path(f"{name}/", view) for name, view in actions.ACTIONS.items()),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("clubs/", clubs.index, name="clubs"),
    path("clubs/new/", clubs.new_club, name="new-club"),
    path("clubs/join/<slug:key>/", clubs.invitation, name="club-invite"),
    path("clubs/<slug:code>/", include(of_club)),
    path("events/<slug:code>/", include(of_event)),
    path("events/<slug:code>/room/<slug:key>/", door.projector, name="event-room"),
    path("events/<slug:code>/room/<slug:key>/stream/", door.projector_stream),
    path("seat/<slug:key>/", seat.seat, name="seat"),
    path("seat/<slug:key>/pad/<int:pk>/", seat.pad, name="seat-pad"),
    path("seat/<slug:key>/confirm/", seat.confirm, name="seat-confirm"),
    path("seat/<slug:key>/claim/", seat.claim, name="seat-claim"),
]
