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
    name, is_urgent = "announcement", True

    def subjects(self) -> QuerySet[Announcement]:
        return self.with_members(Announcement.objects.all())

    def page(self, subject: Announcement) -> str:
        return reverse("announcements", args=[subject.club.code])

    def message(self, subject: Announcement, reading: Reading) -> Message:
        start = Truncator(" ".join(subject.words.split())).chars(NOTE_LENGTH)
        return Message(_("News from %(club)s") % {"club": subject.club.name}, start, icon="talk")


ANNOUNCED = Announced()
