"""A club's roster, and importing lists into it."""

import secrets
from collections.abc import Callable

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST, require_safe

from accounts import limits
from games.tables.refusals import Refusal, StaleRequest
from tournaments.clubs import groups, importing, people, sign_in_cards
from tournaments.clubs.import_plan import ImportPlan
from tournaments.display.people import with_entries, with_faces
from tournaments.forms.buttons import IdForm, IdsForm
from tournaments.forms.club import PersonForm
from tournaments.forms.importing import ListForm, ReadingForm
from tournaments.forms.sign_in_cards import CardsForm, CardsValues
from tournaments.models import Event, Person, Role, Stage, Upload
from tournaments.roster import MOST_BYTES, UnreadableRoster
from tournaments.views.access import Visit, in_club
from tournaments.views.claims import ask_about_merging
from tournaments.views.clubs import show_people

PER_PAGE = sign_in_cards.MOST_TICKED  # so that “Tick all” is never too many
PREVIEWED = 200  # rows
MOST_TICKS = 450  # for rows left out: with the questions, under Django's 1,000 fields
CARDS_COOKIE = "cards"  # a secret behind the passwords, which the server and its backups never hold


@in_club(Role.ORGANISER)
def roster(visit: Visit) -> HttpResponseBase:
    """Add one name to the roster, or list the club's people."""
    form = PersonForm(visit.data)
    if form.is_valid():
        person = form.save(commit=False)
        person.group = groups.Spellings(groups.sizes(visit.club)).of(person.group)
        Person.objects.add_to_roster(visit.club, [person])
        again = reverse("club-roster", args=[visit.club.code], query={"adding": 1})
        return visit.redirect(again, message=_("%s is added.") % person)
    return show_people(visit, form)


@require_safe
@in_club(Role.ORGANISER)
def tick(visit: Visit) -> HttpResponseBase:
    """List the roster's names to be ticked for cards, a merge or erasing.

    The person in `?id=` heads every page and search, so that any two can be merged.
    """
    asked, everyone = visit.request.GET, with_entries(visit.club).order_by("name_key", "twin", "pk")
    search, pinned = asked.get("q", "").replace("\0", ""), IdForm(asked)
    first = list(everyone.filter(pk=pinned.values["id"])) if pinned.is_valid() else []
    found = everyone.filter(name_key__holds=search).exclude(pk__in=[one.pk for one in first])
    page = Paginator(found, PER_PAGE - len(first)).get_page(asked.get("page"))
    return visit.render(
        "tournaments/clubs/people/tick.html",
        page=page,
        rows=with_faces([*first, *page], visit.player),
        pinned=first[0] if first else None,
        search=search,
    )


@in_club(Role.ORGANISER)
def person(visit: Visit, pk: int) -> HttpResponseBase:
    form = PersonForm(visit.data, instance=get_object_or_404(visit.club.people, pk=pk))
    if form.is_valid():
        people.edit(visit.club, visit.player, pk, **form.cleaned_data)
        return visit.redirect("club-roster", visit.club.code, message=_("Saved."))
    # Read again, since the form has put what was refused into its instance.
    ((saved, face),) = with_faces(with_entries(visit.club).filter(pk=pk), visit.player)
    return visit.render(
        "tournaments/clubs/people/person.html",
        form=form,
        person=saved,
        face=face,
        is_anothers_pupil=saved.is_anothers_pupil(visit.player),
        now=sign_in_cards.now(),
    )


@require_POST
@in_club()
def merge(visit: Visit) -> HttpResponseBase:
    ids = IdsForm.read(visit.request)["ids"]
    try:
        kept = people.merge(visit.club, visit.player, ids, sure="sure" in visit.data)
    except people.MergesEntries as question:
        return ask_about_merging(visit, question, "ids", ids)
    return visit.redirect("club-roster", visit.club.code, message=_("Merged, as %s.") % kept)


@require_POST
@in_club()
def erase(visit: Visit) -> HttpResponseBase:
    people.erase(visit.club, visit.player, ids := IdsForm.read(visit.request)["ids"])
    return visit.redirect("club-roster", visit.club.code, message=_("Erased: %d.") % len(ids))


@require_POST
@in_club(Role.ORGANISER)
def cards(visit: Visit) -> HttpResponseBase:
    """Make sign-in cards for those ticked, and show them."""
    return _answer_with_cards(visit, _make_cards)


@require_POST
@in_club(Role.ORGANISER)
def class_cards(visit: Visit) -> HttpResponseBase:
    """Make sign-in cards for all the children who have no account, and show them."""
    return _answer_with_cards(visit, _make_missing_cards)


def _answer_with_cards(
    visit: Visit, make: Callable[[Visit, CardsValues, sign_in_cards.Sheet], HttpResponseBase]
) -> HttpResponseBase:
    """Call `make` with this browser's sheet, and keep the sheet's secret in a cookie."""
    sent, kept = CardsForm.read(visit.request), visit.request.COOKIES.get(CARDS_COOKIE)
    secret, address = kept or secrets.token_hex(), reverse("club-cards", args=[visit.club.code])
    response: HttpResponseBase
    if not kept and sent["since"] is not None and "again" not in visit.request.GET:
        # The browser gets its secret first, or two quick presses would undo each other's cards.
        response = redirect(f"{visit.request.path}?again=1", preserve_request=True)
    else:
        response = make(visit, sent, _sheet(visit, sent, secret))
    response.set_cookie(
        CARDS_COOKIE,
        secret,
        max_age=sign_in_cards.SHOWN_FOR // 1000,
        path=address,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _make_missing_cards(
    visit: Visit, sent: CardsValues, sheet: sign_in_cards.Sheet
) -> HttpResponseBase:
    if not (ids := sign_in_cards.without_cards(visit.club, sheet)):
        message = _("Every child has an account already, so no card was made.")
        return visit.redirect("class", visit.club.code, message=message)
    people.tell_namesakes_apart(visit.club, visit.player)
    return _make_cards(visit, {**sent, "ids": ids}, sheet)


def _make_cards(visit: Visit, sent: CardsValues, sheet: sign_in_cards.Sheet) -> HttpResponseBase:
    limits.SIGN_IN_CARDS.spend(visit.request)
    made = sign_in_cards.make_cards(visit.club, visit.player, sent["ids"], sheet)
    if sent["since"] is None or CARDS_COOKIE not in visit.request.COOKIES:
        return _show_cards(visit, sent["ids"], sheet)
    # A browser can reload an address, and go back to it, without asking to send anything again.
    done = sheet.done.intersection(sent["ids"]).union(card.person.pk for card in made)
    query = {"ids": sent["ids"], "done": sorted(done), "since": sheet.since}
    return redirect(reverse("club-card-sheet", args=[visit.club.code], query=query))


@require_GET
@in_club(Role.ORGANISER)
def card_sheet(visit: Visit) -> HttpResponseBase:
    """Show the cards that have just been made in this browser. It changes nothing."""
    if not (form := CardsForm(visit.request.GET)).is_valid():
        raise Refusal(_("That is not the address of any cards. See People."))
    sheet = _sheet(visit, form.values, visit.request.COOKIES.get(CARDS_COOKIE, ""))
    return _show_cards(visit, form.values["ids"], sheet)


def _sheet(visit: Visit, sent: CardsValues, secret: str) -> sign_in_cards.Sheet:
    key = f"{visit.request.session.session_key} {secret}"
    return sign_in_cards.Sheet(key, sent["since"] or 0, sent["done"])


def _show_cards(visit: Visit, ids: list[int], sheet: sign_in_cards.Sheet) -> HttpResponseBase:
    return visit.render(
        "tournaments/clubs/people/cards.html",
        chosen=sign_in_cards.sort_out(visit.club, visit.player, ids, sheet),
        ids=ids,
        since=sheet.since,
        now=sign_in_cards.now(),
        at_once=sign_in_cards.MOST_AT_ONCE,
        origin=visit.origin,
        is_class=groups.pupils(visit.club).filter(pk__in=ids).count() == len({*ids}),
    )


def _event(visit: Visit) -> Event | None:
    """Return the event that the list is to be entered in, if there is one."""
    code = visit.request.GET.get("event", "")
    coming = visit.club.events.filter(in_room=True, stage=Stage.OPEN)
    if code and not (event := next((one for one in coming if one.code == code), None)):
        raise StaleRequest(_("A list can be entered only before a tournament in a room starts."))
    return event if code else None


@in_club(Role.ORGANISER)
def upload(visit: Visit) -> HttpResponseBase:
    """Take a list as a file or as text, and go on to its preview."""
    club, event = visit.club, _event(visit)
    if visit.data is not None:
        limits.LISTS.spend(visit.request)
    form = ListForm(visit.data, visit.request.FILES if visit.data is not None else None)
    if form.is_valid():
        kept = importing.keep_upload(club, form.content)
        query = {"event": event.code} if event else {"class": "1"} if _is_for_class(visit) else None
        return redirect(reverse("club-preview", args=[club.code, kept.pk], query=query))
    return visit.render(
        "tournaments/clubs/importing/upload.html",
        form=form,
        event=event,
        for_class=_is_for_class(visit),
        most_bytes=MOST_BYTES,
    )


def _is_for_class(visit: Visit) -> bool:
    """Return whether the list is of children, who get their cards as it is imported."""
    return "class" in visit.request.GET and not visit.request.GET.get("event")


def _on_to_the_cards(visit: Visit) -> HttpResponseBase:
    return redirect("class-cards", visit.club.code, preserve_request=True)


@in_club(Role.ORGANISER)
def preview(visit: Visit, pk: int) -> HttpResponseBase:
    """Show how a list was read, and import it once that has been seen."""
    club, event = visit.club, _event(visit)
    for_class = _is_for_class(visit)
    if for_class and not club.uploads.filter(pk=pk).exists():
        if "import" in visit.request.POST:
            return _on_to_the_cards(visit)  # a second press, while the first makes them
        message = _("That list has been imported, or was left for too long.")
        return visit.redirect("class", club.code, message=message)  # as on going back from them
    kept = _upload(visit, pk)
    limits.LISTS.spend(visit.request)
    try:
        form = ReadingForm(visit.data, bytes(kept.data))
    except UnreadableRoster as error:
        raise Refusal(str(error)) from None
    # Only what has been shown is imported: with other columns chosen, it is shown first.
    if form.is_valid() and (sent := visit.data.get("import", "")).startswith(form.fingerprint):
        try:
            new = importing.import_list(
                kept,
                visit.player,
                form.reading,
                children=form.cleaned_data["children"],
                children_unless_said=for_class,
                event=event,
                answers=form.answers,
                shown=sent.removeprefix(form.fingerprint),
            )
        except Refusal as refusal:
            _upload(visit, pk)  # the first of two presses may have imported it meanwhile
            form.add_error(None, str(refusal))
        else:
            if for_class:
                return _on_to_the_cards(visit)
            counts = {"new": new, "known": len(form.reading.entrants) - new}
            message = _("New people: %(new)d. Already there: %(known)d.") % counts
            page = ("event-door", event.code) if event else ("club-roster", club.code)
            return visit.redirect(*page, message=message)
    return _show(visit, form, ImportPlan(club, form.reading.entrants, event, form.answers))


def _upload(visit: Visit, pk: int) -> Upload:
    if (kept := visit.club.uploads.filter(pk=pk).first()) is None:
        raise StaleRequest(_("That list has been imported, or was left for too long. See People."))
    return kept


def _show(visit: Visit, form: ReadingForm, plan: ImportPlan) -> HttpResponseBase:
    rows = sorted(zip(plan.listed, plan.everyone, strict=True), key=lambda row: row[0].row)
    left_out = form.reading.left_out
    return visit.render(
        "tournaments/clubs/importing/preview.html",
        form=form,
        plan=plan,
        event=plan.event,
        reading=form.reading,
        rows=rows[:PREVIEWED],
        unshown=len(rows[PREVIEWED:]),
        known=sum(bool(person.pk) for person in plan.everyone),
        questions=plan.questions,
        unasked=len(plan.like) - len(plan.questions),
        shown=form.fingerprint + plan.fingerprint,
        left_out=left_out[:MOST_TICKS],
        still_entered=plan.still_entered(form.reading.absent),
        unticked=left_out[MOST_TICKS:],
        for_class=_is_for_class(visit),
        now=sign_in_cards.now(),
        is_read_again="again" in visit.request.POST,
    )
