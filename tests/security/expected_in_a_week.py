"""Declares who may do what with series, answers, announcements and calendars."""

from tests.security.expected_in_clubs import EVENT
from tests.security.policy import (
    ADULTS,
    ADULTS_DO,
    FOR_THE_CHILD,
    MEMBERS,
    MEMBERS_DO,
    MEMBERS_TOKENS,
    OK,
    ORGANISER,
    ORGANISER_DOES,
    button,
    everyone,
    form,
    only,
    page,
    pages,
)

SERIES = EVENT | {"repeat": "fortnightly", "starts_at": "{next_month}", "leftovers": "cancel"}
WORDS = {"words": "New{markup}"}

WEEK = [
    *pages("/clubs/{club}/", "series/{series}/ champions/", MEMBERS),
    *pages("/clubs/{open_club}/", "series/{open_series}/ champions/ calendar/ calendar.ics"),
    page("/clubs/{open_club}/series/{series}/", everyone(404)),
    form("/clubs/{club}/series/{series}/edit/", ORGANISER, ORGANISER_DOES, SERIES),
    button("/clubs/{club}/series/{series}/end/", ORGANISER_DOES),
    form("/clubs/{club}/announcements/", MEMBERS, ORGANISER_DOES, WORDS),
    form(
        "/clubs/{open_club}/announcements/", MEMBERS | {"outsider": 403}, only("organiser"), WORDS
    ),
    form("/clubs/{club}/announcements/{announcement}/edit/", ORGANISER, ORGANISER_DOES, WORDS),
    button("/clubs/{club}/announcements/{announcement}/pin/", ORGANISER_DOES, {"pinned": ""}),
    button("/clubs/{club}/announcements/{announcement}/delete/", ORGANISER_DOES),
    form("/clubs/{club}/seasons/{season}/final/", ORGANISER, ORGANISER_DOES, EVENT),
    *pages("/events/{date}/", ". calendar.ics", MEMBERS),
    page("/events/{skipped}/", MEMBERS),
    page("/events/{open_date}/"),
    form("/events/{date}/door/", ORGANISER, ORGANISER_DOES, {"player": "{member}"}),
    button("/events/{date}/answer/no/", MEMBERS_DO, {"id": "{me}"}),
    button("/events/{date}/answer/coming/", FOR_THE_CHILD, {"id": "{child}"}),
    button("/events/{skipped}/put-back/", ORGANISER_DOES),
    form(
        "/events/{date}/qualify/",
        ORGANISER,
        ORGANISER_DOES,
        {"season": "{season}", "top": 2, "take": ""},
    ),
    form("/calendar/", ADULTS, ADULTS_DO, {"replace": ""}),
    page("/calendar/{calendar_key}.ics", everyone(OK, child=404)),
    page("/calendar/wrong.ics", everyone(404)),
]

WEEK_IN_THE_API = [
    *pages("/api/v1/clubs/{club}/", "series announcements", MEMBERS_TOKENS),
    page("/api/v1/clubs/{open_club}/series"),
    page("/api/v1/clubs/{open_club}/announcements", MEMBERS_TOKENS),
]
