"""Posting, changing and deleting a club's announcements."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import Refusal
from tournaments.models import Announcement, Club, Role
from tournaments.models.rights import require
from tournaments.news.announcements import ANNOUNCED
from tournaments.news.members import members_of

MOST_KEPT = 5000
MOST_PINNED = 3
SAME_FOR = timedelta(minutes=10)  # the same words again are a second press, or a reload


@transaction.atomic
def post(club: Club, actor: Player | None, *, words: str, pinned: bool = False) -> None:
    """Post an announcement, and tell the members."""
    require(club, actor, Role.ORGANISER)
    posted = club.lock().announcements
    if posted.filter(words=words, posted_at__gt=timezone.now() - SAME_FOR).exists():
        return
    if posted.count() >= MOST_KEPT:
        raise Refusal(_("A club can keep %(n)d announcements. Delete some.") % {"n": MOST_KEPT})
    new = Announcement(club=club, author=actor, words=words, pinned=pinned)
    _save(new)
    ANNOUNCED.tell_members(new, members_of(club.pk), sender=actor)


@transaction.atomic
def edit(seen: Announcement, actor: Player | None, *, pinned: bool, words: str = "") -> None:
    """Pin or unpin an announcement, and give it any new words. Nobody is told again."""
    require(seen.club, actor, Role.ORGANISER)
    for announcement in seen.club.lock().announcements.filter(pk=seen.pk):
        if words and words != announcement.words:
            announcement.words, announcement.edited_at = words, timezone.now()
        announcement.pinned = pinned
        _save(announcement)


def _save(announcement: Announcement) -> None:
    others = announcement.club.announcements.exclude(pk=announcement.pk)
    if announcement.pinned and others.filter(pinned=True).count() >= MOST_PINNED:
        message = _("A club can pin %(n)d announcements. Unpin one first.")
        raise Refusal(message % {"n": MOST_PINNED})
    announcement.save()


def delete(announcement: Announcement, actor: Player | None) -> None:
    require(announcement.club, actor, Role.ORGANISER)
    announcement.delete()
