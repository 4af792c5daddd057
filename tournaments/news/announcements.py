"""News of an announcement."""

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.notifications import Message, Reading
from tournaments.models import Announcement
from tournaments.news.members import MembersNews

NOTE_LENGTH = 200


class Announced(MembersNews[Announcement]):
    name, is_urgent, is_the_same_for_all = "announcement", True, True
    has_flood_limits = False  # a member chose the club, and posting has a limit of its own

    def subjects(self) -> QuerySet[Announcement]:
        return self.with_members(Announcement.objects.all())

    def page(self, subject: Announcement) -> str:
        return reverse("announcements", args=[subject.club.code])

    def message(self, subject: Announcement, reading: Reading) -> Message:
        start = Truncator(" ".join(subject.words.split())).chars(NOTE_LENGTH)
        return Message(_("News from %(club)s") % {"club": subject.club.name}, start, icon="talk")


ANNOUNCED = Announced()
