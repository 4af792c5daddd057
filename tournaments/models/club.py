"""A club, its members and their roles."""

from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.models.name_keys import NameKeyField, NameKeyModel, NameKeyQuerySet
from accounts.names import validate_name
from games.models.match import new_code

TITLE_LENGTH = 60
TEXT_LENGTH = 2000  # of an announcement, or an event's description


class Role(models.IntegerChoices):
    """A player's rank in a club.

    Each may do all that those before it may.
    """

    OUTSIDER = -1, _("Outsider")  # never stored
    APPLICANT = 0, _("Asked to join")
    MEMBER = 1, _("Member")
    SCORER = 2, _("Scorer")
    ORGANISER = 3, _("Organiser")
    OWNER = 4, _("Owner")

    # For templates.

    @property
    def is_member(self) -> bool:
        return self >= Role.MEMBER

    @property
    def is_scorer(self) -> bool:
        return self >= Role.SCORER

    @property
    def is_organiser(self) -> bool:
        return self >= Role.ORGANISER

    @property
    def is_owner(self) -> bool:
        return self == Role.OWNER


class Club(NameKeyModel):
    code = models.CharField(max_length=12, unique=True, default=new_code, editable=False)
    name = models.CharField(_("Name"), max_length=TITLE_LENGTH, validators=[validate_name])
    name_key = NameKeyField()
    about = models.TextField(_("About the club (optional)"), max_length=1000, blank=True)
    public = models.BooleanField(_("Public"), default=False)
    # Its series keep to this. Until there is one it may be empty.
    time_zone = models.CharField(_("Time zone"), max_length=64, blank=True)
    invite_key = models.CharField(max_length=12, unique=True, default=new_code, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # Those whom an organiser has sent away, and whom no link lets back in.
    removed = models.ManyToManyField(Player, related_name="removed_from_clubs", editable=False)

    objects = NameKeyQuerySet.as_manager()

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def zone(self) -> ZoneInfo:
        """Its time zone, or if it has none yet the visitor's."""
        return ZoneInfo(self.time_zone or timezone.get_current_timezone_name())

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    def lock(self) -> "Club":
        """Lock the club until the transaction ends, and return it as it now is.

        Its lock comes before those of its events.
        """
        return Club.objects.select_for_update(no_key=True).get(pk=self.pk)

    def role_of(self, player: Player | None) -> Role:
        member = self.members.filter(player=player).first() if player else None
        return Role(member.role) if member else Role.OUTSIDER

    def is_seen_by(self, role: Role) -> bool:
        """Return whether an adult with this role may see the club. A child sees only its own."""
        return self.public or role >= Role.MEMBER

    @property
    def has_children(self) -> bool:
        """Whether a child is a member, or on the roster."""
        members = self.members.filter(player__parent__isnull=False)
        return members.exists() or self.people.filter(is_child=True).exists()

    def must_approve(self, player: Player | None) -> bool:
        """Return whether an organiser has to let this player in, even if they have a link."""
        return self.has_children or bool(player and self.removed.contains(player))


class Member(models.Model):
    """A player's role in a club, or their request to join it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.SmallIntegerField(choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="member_once"),
            models.UniqueConstraint(fields=["club"], condition=Q(role=4), name="club_one_owner"),
            models.CheckConstraint(condition=Q(role__range=(0, 4)), name="member_has_a_role"),
        ]

    def __str__(self) -> str:
        return str(self.player)
