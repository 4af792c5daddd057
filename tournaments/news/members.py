"""The base of the news that goes to a club's members."""

from typing import Generic, TypeVar

from django.db.models import Prefetch, QuerySet

from accounts.models import Category, Notification, Player
from accounts.notifications import News, NewsKind, tell
from tournaments.models import Announcement, Event, Member, Role, Series

Subject = TypeVar("Subject", bound=Announcement | Event | Series)


def members_of(club_id: int) -> QuerySet[Member]:
    return Member.objects.filter(club=club_id, role__gte=Role.MEMBER)


class MembersNews(NewsKind[Subject], Generic[Subject]):
    """News of something of a club's. It holds while its player is a member."""

    category = Category.CLUBS

    def with_members(self, subjects: QuerySet[Subject]) -> QuerySet[Subject]:
        """Load what `holds` needs."""
        members = Member.objects.filter(role__gte=Role.MEMBER).only("club", "player")
        return subjects.select_related("club").prefetch_related(Prefetch("club__members", members))

    def holds(self, subject: Subject, notification: Notification) -> bool:
        return self.is_member(subject, notification.about_id)

    def guardians_url(self, subject: Subject, guardian: Player) -> str:
        if self.is_member(subject, guardian.pk):
            return self.page(subject)
        return super().guardians_url(subject, guardian)

    def is_member(self, subject: Subject, player_id: int) -> bool:
        return any(one.player_id == player_id for one in subject.club.members.all())

    def tell_members(
        self,
        subject: Subject,
        members: QuerySet[Member],
        occasion: int = 0,
        *,
        by: Player | None = None,
        sender: Player | None = None,
    ) -> None:
        """Tell these members, but not whoever it was done `by`."""
        everyone = members.select_related("player")
        tell((News(self, one.player, subject, occasion, sender) for one in everyone), but=by)
