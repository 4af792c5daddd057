from django.urls import URLPattern, URLResolver, include, path

from tournaments.views import actions, clubs, desk, events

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
    *(path(f"{name}/", view) for name, view in actions.ACTIONS.items()),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("clubs/", clubs.index, name="clubs"),
    path("clubs/new/", clubs.found, name="new-club"),
    path("clubs/join/<slug:key>/", clubs.invitation, name="club-invite"),
    path("clubs/<slug:code>/", include(of_club)),
    path("events/<slug:code>/", include(of_event)),
]
