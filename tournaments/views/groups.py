"""Putting people of the roster in groups, and entering a group or the whole class in an event."""

from collections.abc import Iterator

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from games.forms.actions import posted_values
from games.tables.refusals import Refusal, StaleRequest
from tournaments.clubs import groups
from tournaments.display.people import with_faces
from tournaments.events.group_entries import GroupEntry, enter_people
from tournaments.forms.club import GroupForm, TickedGroupForm
from tournaments.models import Event, Person, Role
from tournaments.views.access import Visit, at_event, in_club

PER_PAGE = 200
MOST_NAMED = 30


@in_club(Role.ORGANISER)
def set_groups(visit: Visit) -> HttpResponseBase:
    """List the roster's people to be ticked, and put those ticked in a group, or in `none`."""
    club, form = visit.club, TickedGroupForm(visit.data)
    if form.is_valid():
        try:
            return visit.redirect(visit.request.get_full_path(), message=_put_in(visit, form))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    everyone = club.people.select_related("player").order_by("name_key", "twin", "pk")
    page = Paginator(everyone, PER_PAGE).get_page(visit.request.GET.get("page"))
    return visit.render(
        "tournaments/clubs/people/groups.html",
        form=form,
        page=page,
        rows=with_faces(page, visit.player),
        ticked=form.cleaned_data.get("ids", []) if form.is_bound else [],
        sizes=groups.sizes(club).items(),
        is_class=groups.pupils(club).exists(),
    )


def _put_in(visit: Visit, form: TickedGroupForm) -> str:
    group = "" if "none" in visit.data else form.cleaned_data["group"]
    if not group and "none" not in visit.data:
        raise Refusal(_("Type the group's name."))
    count = groups.put_in(visit.club, visit.player, form.cleaned_data["ids"], group)
    if group:
        words = ngettext("%(n)d is now in %(group)s.", "%(n)d are now in %(group)s.", count)
    else:
        words = ngettext("%(n)d is now in no group.", "%(n)d are now in no group.", count)
    return words % {"n": count, "group": group}


@require_POST
@at_event(Role.ORGANISER)
def enter_group(visit: Visit, event: Event) -> HttpResponseBase:
    """Enter a group, or the whole class, and say who was left out and why."""
    people = groups.people_in(visit.club, posted_values(GroupForm, visit.request)["group"])
    if not people.exists():
        raise StaleRequest(_("Nobody is in that group any more."))
    for sentence in _report(enter_people(event.code, visit.player, people)):
        messages.info(visit.request, sentence)
    return visit.redirect("event-desk", event.code)


def _report(outcome: GroupEntry) -> Iterator[str]:
    counts = {"new": len(outcome.entered), "known": len(outcome.already)}
    yield _("Entered: %(new)d. Already in: %(known)d.") % counts
    for people, sentence in (
        (outcome.listed, _("On the waiting list, since every place is taken: %s.")),
        (outcome.no_place, _("Left out, since every place is taken: %s.")),
        (outcome.no_account, _("Left out, since playing online takes a sign-in card: %s.")),
        (
            outcome.not_members,
            _("Left out, since the account is not in the club or is closed: %s."),
        ),
        (outcome.withdrawn, _("Left out, since they have withdrawn: %s.")),
    ):
        if people:
            yield sentence % _names(people)


def _names(people: list[Person]) -> str:
    names, more = ", ".join(map(str, people[:MOST_NAMED])), len(people[MOST_NAMED:])
    words = ngettext("%(names)s and %(n)d other", "%(names)s and %(n)d others", more)
    return words % {"names": names, "n": more} if more else names
