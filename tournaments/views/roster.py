"""A club's roster, and importing lists into it."""

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import limits
from games.tables.refusals import Refusal, StaleRequest
from tournaments.clubs import importing, people, sign_in_cards
from tournaments.forms.buttons import IdsForm
from tournaments.forms.club import PersonForm
from tournaments.forms.importing import ListForm, ReadingForm
from tournaments.models import Event, Person, Role, Stage
from tournaments.roster import MOST_BYTES, UnreadableRoster
from tournaments.views.access import Visit, in_club

PER_PAGE = 200
PREVIEWED = 200  # rows
MOST_QUESTIONS = 500  # each is a field of the form, and Django takes 1,000


@in_club(Role.ORGANISER)
def roster(visit: Visit) -> HttpResponseBase:
    """List the roster, and add one person to it."""
    form = PersonForm(visit.data)
    if form.is_valid():
        (person,) = Person.objects.add_to_roster(visit.club, [form.save(commit=False)])
        return visit.redirect(
            "club-roster", visit.club.code, message=_("%s is on the roster.") % person
        )
    everyone = visit.club.people.annotate(played=Count("entries"))
    everyone = everyone.order_by("name_key", "twin", "pk")
    page = Paginator(everyone, PER_PAGE).get_page(visit.request.GET.get("page"))
    return visit.render("tournaments/clubs/roster/roster.html", page=page, form=form)


@in_club(Role.ORGANISER)
def person(visit: Visit, pk: int) -> HttpResponseBase:
    form = PersonForm(visit.data, instance=get_object_or_404(visit.club.people, pk=pk))
    if form.is_valid():
        people.edit(visit.club, visit.player, pk, **form.cleaned_data)
        return visit.redirect("club-roster", visit.club.code, message=_("Saved."))
    return visit.render("tournaments/clubs/roster/person.html", form=form)


@require_POST
@in_club()
def merge(visit: Visit) -> HttpResponseBase:
    kept = people.merge(visit.club, visit.player, IdsForm.read(visit.request)["ids"])
    return visit.redirect("club-roster", visit.club.code, message=_("Merged, as %s.") % kept)


@require_POST
@in_club()
def erase(visit: Visit) -> HttpResponseBase:
    people.erase(visit.club, visit.player, ids := IdsForm.read(visit.request)["ids"])
    return visit.redirect("club-roster", visit.club.code, message=_("Erased: %d.") % len(ids))


@require_POST
@in_club(Role.ORGANISER)
def cards(visit: Visit) -> HttpResponseBase:
    limits.SIGN_IN_CARDS.spend(visit.request)
    made = sign_in_cards.make_cards(visit.club, visit.player, IdsForm.read(visit.request)["ids"])
    made.sort(key=lambda card: (card.person.name_key, card.person.twin))
    return visit.render(
        "tournaments/clubs/roster/cards.html", cards=made, sign_in=visit.origin + reverse("sign-in")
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
        query = {"event": event.code} if event else None
        return redirect(reverse("club-preview", args=[club.code, kept.pk], query=query))
    return visit.render(
        "tournaments/clubs/roster/upload.html", form=form, event=event, most_bytes=MOST_BYTES
    )


@in_club(Role.ORGANISER)
def preview(visit: Visit, pk: int) -> HttpResponseBase:
    """Show how a list was read, and import it once that has been seen."""
    club, event = visit.club, _event(visit)
    if (kept := club.uploads.filter(pk=pk).first()) is None:
        raise StaleRequest(
            _("That list has been imported, or was left for too long. See the roster.")
        )
    limits.LISTS.spend(visit.request)
    try:
        form = ReadingForm(visit.data, bytes(kept.data))
    except UnreadableRoster as error:
        raise Refusal(str(error)) from None
    # Only what has been shown is imported: with other columns chosen, it is shown first.
    if form.is_valid() and visit.data.get("import") == form.fingerprint:
        try:
            children = form.cleaned_data["children"]
            new = importing.import_list(
                club,
                visit.player,
                form.reading,
                children=children,
                event=event,
                answers=form.answers,
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            kept.delete()
            counts = {"new": new, "known": len(form.reading.entrants) - new}
            message = _("New on the roster: %(new)d. Already there: %(known)d.") % counts
            page = ("event-door", event.code) if event else ("club-roster", club.code)
            return visit.redirect(*page, message=message)
    listed, answers = form.reading.entrants, form.answers
    found = importing.find_on_roster(club, listed)
    like = importing.like_rows(club, listed, found)
    rows = list(zip(listed, found, strict=True))
    questions = [(index, row, answers.get(index)) for index, row in like.items()]
    return visit.render(
        "tournaments/clubs/roster/preview.html",
        form=form,
        event=event,
        reading=form.reading,
        rows=rows[:PREVIEWED],
        unshown=len(rows[PREVIEWED:]),
        known=sum(bool(known) for _entry, known in rows),
        questions=questions[:MOST_QUESTIONS],
        unasked=len(questions[MOST_QUESTIONS:]),
    )
