"""The end of the year: printing the links for parents, and erasing the class."""

import hashlib
import time
from collections.abc import Mapping
from typing import TypedDict

from django.core.paginator import Paginator
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import limits
from accounts.signing_in.sessions import signed_in_adult
from goboom_site.classes import year_end as closing
from goboom_site.classes.forms import EraseForm
from goboom_site.classes.year_end import Fate
from tournaments.clubs import groups
from tournaments.models import Person, Role
from tournaments.views.access import Visit, in_club

CONFIRMED_SECONDS = 30 * 60  # for which the password need not be given again, to go on erasing


class Job(TypedDict):
    """An erasing that has been confirmed, as the session holds it."""

    left: list[int]  # people's ids
    to_parents: list[int]
    total: int
    until: float


@sensitive_post_parameters()
@limits.PASSWORD_FORMS.on_post
@in_club(Role.ORGANISER)
def year_end(visit: Visit) -> HttpResponseBase:
    """Offer the links for parents, say whom erasing would take, and begin that on a POST."""
    club, teacher = visit.club, signed_in_adult(visit.request)
    fates = closing.fates(club, teacher)
    form, shown = EraseForm(visit.data, teacher), _fingerprint(fates)
    if form.is_valid():
        if form.cleaned_data["shown"] == shown:
            to_parents = [one.pk for one in fates[Fate.TO_PARENT]]
            ids = [*to_parents, *(one.pk for one in fates[Fate.ERASED])]
            until = time.time() + CONFIRMED_SECONDS
            return _go_on(visit, Job(left=ids, to_parents=to_parents, total=len(ids), until=until))
        form.add_error(
            None, _("The class has changed, so nobody was erased. Please check it again.")
        )
    return visit.render(
        "goboom_site/classes/year_end.html",
        form=form,
        shown=shown,
        fates={fate.value: fates[fate] for fate in Fate},
        without_a_parent=closing.without_a_parent(club, teacher).count(),
        unused_links=len(closing.open_links(club, teacher)),
        days=closing.LINKS_LAST.days,
        is_unfinished=bool(_job(visit)),
    )


def _fingerprint(fates: Mapping[Fate, list[Person]]) -> str:
    going = [
        [(one.pk, one.player_id) for one in fates[fate]] for fate in (Fate.ERASED, Fate.TO_PARENT)
    ]
    return hashlib.sha256(repr(going).encode()).hexdigest()


def _session_key(visit: Visit) -> str:
    return f"erasing-{visit.club.code}"


def _job(visit: Visit) -> Job | None:
    job: Job | None = visit.request.session.get(_session_key(visit))
    return job if job and job["until"] > time.time() else None


@in_club(Role.ORGANISER)
def erasing(visit: Visit) -> HttpResponseBase:
    """Show how far the erasing has got, and on a POST do some more of it."""
    if (job := _job(visit)) is None:
        return visit.redirect("class-year-end", visit.club.code)
    if visit.data is not None:
        return _go_on(visit, job)
    done = job["total"] - len(job["left"])
    return visit.render("goboom_site/classes/erasing.html", done=done, total=job["total"])


def _go_on(visit: Visit, job: Job) -> HttpResponseBase:
    teacher, session = signed_in_adult(visit.request), visit.request.session
    if left := closing.erase_some(visit.club, teacher, job["left"], job["to_parents"]):
        session[_session_key(visit)] = {**job, "left": left}
        return visit.redirect("class-erasing", visit.club.code)
    session.pop(_session_key(visit), None)
    message = _("The class is erased, but for anybody who is still listed here.")
    if not groups.pupils(visit.club).exists():
        message = _("The class is erased. The club is ready for next year's list.")
    return visit.redirect("class", visit.club.code, message=message)


@in_club(Role.ORGANISER)
def links(visit: Visit) -> HttpResponseBase:
    """Show the sheet of links for parents, fit to print. A POST makes those that are missing."""
    teacher = signed_in_adult(visit.request)
    if visit.data is not None:
        closing.make_links(visit.club, teacher)
        return visit.redirect("class-links", visit.club.code)
    found = Paginator(closing.open_links(visit.club, teacher), closing.MOST_LINKS)
    page = found.get_page(visit.request.GET.get("page"))
    return visit.render("goboom_site/classes/links.html", page=page, origin=visit.origin)
