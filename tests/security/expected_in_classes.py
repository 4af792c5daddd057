"""Declares who may do what in a class, as a part of `expected`."""

from tests.security.policy import (
    ADULTS,
    ADULTS_DO,
    ANYONE,
    ANYONE_DOES,
    MEMBERS,
    OK,
    ORGANISER,
    ORGANISER_DOES,
    REDIRECT,
    button,
    everyone,
    form,
    pages,
)

CLASS = "/clubs/{club}/class/"

CLASSES = [
    # Having the card is all the right that this takes.
    form("/card/", ANYONE, ANYONE_DOES, {"secret": "{card_secret}", "sure": "1"}),
    form("/card/?wrong", everyone(OK), everyone(404), {"secret": "0" * 32, "sure": "1"}),
    form("/clubs/new-class/", ADULTS, ADULTS_DO, {"name": "New{markup}", "pasted": "New"}),
    button("/clubs/class-call/", everyone(204)),  # the child is a member, but on no roster
    *pages(CLASS, ". play/ play/stream/", ORGANISER),
    button(f"{CLASS}play/seat/", ORGANISER_DOES, {"preset": "quick", "table_size": 2}),
    button(f"{CLASS}play/stand-in/", ORGANISER_DOES, {"id": "{pupils_seat}"}),
    button(f"{CLASS}play/end-table/", ORGANISER_DOES, {"id": "{class_table}"}),
    button(f"{CLASS}play/end/", ORGANISER_DOES),
    *pages(CLASS, "progress/ progress.csv", MEMBERS | {"child": 403}),
    form(f"{CLASS}year-end/", ORGANISER, ORGANISER_DOES | {"organiser": OK}, {"password": "no"}),
    form(f"{CLASS}year-end/links/", ORGANISER, ORGANISER_DOES),
    # Nobody has given their password.
    form(
        f"{CLASS}year-end/erasing/",
        ORGANISER | {"organiser": REDIRECT},
        ORGANISER_DOES | {"organiser": REDIRECT},
    ),
    button("/clubs/{club}/roster/cards/class/", ORGANISER_DOES),
    form(
        "/clubs/{club}/roster/groups/",
        ORGANISER,
        ORGANISER_DOES,
        {"ids": "{pupil}", "group": "New{markup}"},
    ),
    button("/events/{coming}/enter-group/", ORGANISER_DOES),
    button("/events/{early}/enter-group/", ORGANISER_DOES, {"group": "Owls{markup}"}),
]
