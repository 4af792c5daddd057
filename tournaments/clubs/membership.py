"""Founding a club, and who belongs to it. A child belongs only while a guardian does."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.models import GuardianChoice, GuardianLink, Player
from games.models import Match
from games.models.match import new_code
from games.tables import assigned
from games.tables.refusals import NotAllowed, Refusal, StaleRequest
from games.tables.renaming import redraw_tables_of
from tournaments.clubs import calendar_links
from tournaments.clubs.people import add_applicant, anonymise
from tournaments.events.entries import withdraw_locked
from tournaments.events.locking import locked_event
from tournaments.events.organising import cancel_locked
from tournaments.events.versions import count_version
from tournaments.models import Club, EventTable, Member, Person, Role, Stage
from tournaments.models.rights import require
from tournaments.news.clubs import REPORTED_CLUB

MOST_OWNED = 20
MOST_MEMBERS = 2000
MOST_APPLICANTS = 200


@contextmanager
def _locked(club: Club) -> Iterator[Club]:
    with transaction.atomic():
        yield club.lock()


def _require_adult(player: Player | None) -> Player:
    if player is None or player.is_guest:
        raise NotAllowed(_("Clubs are for players who have signed in."))
    if player.is_child:
        raise NotAllowed(_("Ask your parent to join the club, and then to add you."))
    return player


@transaction.atomic
def create(actor: Player | None, **details: Any) -> Club:
    """Make a club that the actor owns."""
    owner = _require_adult(actor)
    if owner.memberships.filter(role=Role.OWNER).count() >= MOST_OWNED:
        raise Refusal(_("One player can own %(n)d clubs.") % {"n": MOST_OWNED})
    club = Club.objects.create(**details)
    club.members.create(player=owner, role=Role.OWNER)
    return club


def edit(club: Club, actor: Player | None, **details: Any) -> None:
    require(club, actor, Role.OWNER)
    set_details(club, **details)


@transaction.atomic
def set_details(club: Club, **details: Any) -> None:
    """Change a club's details, for its owner or the staff. A private club's matches are private."""
    Club.objects.filter(pk=club.pk).update(**details)
    count_version(club.events.all())
    if not details.get("public", True):
        played = EventTable.objects.filter(event__club=club).values("match")
        assigned.make_private(Match.objects.filter(pk__in=played, public=True))


def new_invite_link(club: Club, actor: Player | None) -> None:
    require(club, actor, Role.ORGANISER)
    Club.objects.filter(pk=club.pk).update(invite_key=new_code())


@transaction.atomic
def report(club: Club, reporter: Player) -> None:
    """Ask the staff to look at a club's name and text."""
    words = {"name": club.name, "about": club.about}
    made, _new = club.reports.get_or_create(reporter=reporter, handled=False, defaults=words)
    REPORTED_CLUB.tell_staff(made, reporter)


def join(club: Club, actor: Player | None) -> bool:
    """Make a member of somebody who has the invite link, and return whether they now are one.

    In a club with children they only ask, since a link can be passed on to anybody. So does
    somebody whom an organiser has removed.
    """
    with _locked(club):
        if club.must_approve(actor):
            ask_to_join(club, actor)
        else:
            _admit(club, _require_adult(actor))
        return club.role_of(actor).is_member


def ask_to_join(club: Club, actor: Player | None) -> None:
    with _locked(club):
        if club.members.filter(role=Role.APPLICANT).count() >= MOST_APPLICANTS:
            raise Refusal(_("This club has too many requests to answer. Try again later."))
        add_applicant(club, _require_adult(actor))


def add_child(club: Club, actor: Player | None, child_id: int) -> None:
    with _locked(club):
        require(club, actor, Role.MEMBER)
        child = actor and actor.children.filter(pk=child_id, is_active=True).first()
        if child is None:
            raise NotAllowed(_("You can add only your own children."))
        if club.removed.contains(child) and not club.role_of(actor).is_organiser:
            message = _("An organiser removed %(name)s from the club. Ask them to allow it again.")
            raise NotAllowed(message % {"name": child.name})
        _admit(club, child)


def _admit(club: Club, player: Player) -> None:
    if club.role_of(player) >= Role.MEMBER:
        return
    if club.members.filter(role__gte=Role.MEMBER).count() >= MOST_MEMBERS:
        raise Refusal(_("A club can have %(n)d members.") % {"n": MOST_MEMBERS})
    club.members.update_or_create(player=player, defaults={"role": Role.MEMBER})
    club.removed.remove(player)
    count_version(club.events.all())
    redraw_tables_of(player.pk)


def set_role(
    club: Club, actor: Player | None, member_id: int, role: Role, *, applicant: bool = False
) -> None:
    """Give a member a role, or let an applicant in.

    Only roles below one's own can be given or taken. The owner can also hand the club over.
    """
    with _locked(club):
        own, member = (
            require(club, actor, Role.ORGANISER),
            _member(club, member_id, applicant=applicant),
        )
        if member.role >= own or (role >= own and own != Role.OWNER):
            raise NotAllowed(_("You can change only the roles below your own."))
        if member.player.is_child and role > Role.MEMBER:
            raise NotAllowed(_("A child can only be a member."))
        _admit(club, member.player)
        if role == Role.OWNER:
            club.members.filter(role=Role.OWNER).update(role=Role.ORGANISER)
        club.members.filter(pk=member.pk).update(role=role)
        count_version(club.events.all())


def remove(club: Club, actor: Player | None, member_id: int, *, applicant: bool = False) -> None:
    """Take somebody out of a club, with their children.

    This is leaving, taking back a request, turning one down, or sending somebody away.
    """
    with _locked(club):
        member = _member(club, member_id, applicant=applicant)
        if member.player == actor and member.role == Role.OWNER:
            raise Refusal(_("Make somebody else the owner first, or delete the club."))
        if actor and actor.is_child:
            raise NotAllowed(_("Ask your parent. Only a grown-up can take somebody out of a club."))
        if not (actor and actor.pk in (member.player_id, *member.player.guardian_ids)):
            require(club, actor, Role.ORGANISER)
            if member.role > Role.MEMBER and member.role >= club.role_of(actor):
                raise NotAllowed(_("You can remove only those whose role is below your own."))
            if member.role >= Role.MEMBER:
                club.removed.add(member.player)
        _remove_family(club, member.player, actor)


def allow_back(club: Club, actor: Player | None, player_id: int) -> None:
    """Let somebody who was removed join again as anybody else would."""
    require(club, actor, Role.ORGANISER)
    club.removed.remove(player_id)


def _member(club: Club, member_id: int, *, applicant: bool) -> Member:
    """Return a member. With `applicant`, they must still be waiting for an answer."""
    if not (member := club.members.select_related("player").filter(pk=member_id).first()):
        raise StaleRequest(_("That player is no longer in the club."))
    if applicant and member.role != Role.APPLICANT:
        raise StaleRequest(_("That player has been let in already."))
    return member


def _senior_member(club: Club, leaver: Player) -> Member | None:
    """Return the adult with the highest role but for the leaver, an active one if possible."""
    heirs = club.members.filter(role__gte=Role.MEMBER, player__parent=None).exclude(player=leaver)
    return heirs.order_by("-player__is_active", "-role", "pk").first()


def _hand_pupils_on(club: Club, teacher: Player, heir: Member) -> None:
    """Give the children whose cards a teacher printed to the member who takes over.

    One who has a parent as well goes to that parent alone, unless another organiser takes over.
    """
    on_cards = club.people.exclude(card_hash="")
    pupils = Player.objects.filter(pk__in=on_cards.values("player"), parent=teacher)
    GuardianLink.objects.filter(child__in=pupils).delete()  # or the teacher could use one
    GuardianChoice.objects.filter(child__in=pupils, guardian=teacher).delete()
    to_parent = pupils.exclude(second_guardian=None)
    if heir.role >= Role.ORGANISER:
        to_parent = to_parent.filter(second_guardian=heir.player)
    ids = list(to_parent.values_list("pk", flat=True))
    on_cards.filter(player__in=ids).update(card_hash="")
    going = Player.objects.filter(pk__in=ids)
    going.update(parent=F("second_guardian"), parent_is_teacher=False, second_guardian=None)
    pupils.update(parent=heir.player)
    for child in going:
        if not club.role_of(child.parent).is_member:
            _remove_family(club, child, None)


def _remove_family(club: Club, player: Player, by: Player | None) -> None:
    """Take a player and their children out of the club and its unfinished events.

    A child whose other guardian belongs stays, and so do the pupils whom the club takes over.
    """
    if heir := _senior_member(club, player):
        _hand_pupils_on(club, player, heir)
    others = club.members.filter(role__gte=Role.MEMBER).exclude(player=player).values("player")
    alone = player.children.exclude(parent__in=others).exclude(second_guardian__in=others)
    leavers = [player.pk, *alone.values_list("pk", flat=True)]
    club.members.filter(player__in=leavers).delete()
    # A new card would bring them back, with a password that the club knows.
    only_the_clubs = Q(player__parent_is_teacher=True, player__second_guardian=None)
    club.people.filter(player__in=leavers).exclude(only_the_clubs).update(card_hash="")
    count_version(club.events.all())
    redraw_tables_of(*leavers)
    for code in club.events.filter(ended_at=None).order_by("pk").values_list("code", flat=True):
        with locked_event(code) as event:
            for entrant in event.entrants.filter(player__in=leavers):
                withdraw_locked(event, entrant, by)


def delete(club: Club, actor: Player | None) -> None:
    with _locked(club):
        require(club, actor, Role.OWNER)
        if club.events.filter(stage__in=[Stage.RUNNING, Stage.PAUSED]).exists():
            raise StaleRequest(_("A tournament is under way. Let it finish, or cancel it, first."))
        club.delete()


def leave_clubs_without_a_guardian(child: Player) -> None:
    """Take a child out of the clubs to which none of its guardians belongs any more."""
    theirs = Member.objects.filter(player__in=child.guardian_ids, role__gte=Role.MEMBER)
    for member in child.memberships.exclude(club__in=theirs.values("club")):
        with _locked(member.club) as club:
            _remove_family(club, child, None)


def leave_every_club(player: Player) -> None:
    """Take a deleted account out of every club and roster.

    A club that it owned goes to its senior member, or with none is deleted too.
    """
    anonymise(Person.objects.filter(player=player))
    player.removed_from_clubs.clear()
    player.answers.all().delete()
    player.announcements.update(author=None)  # the words are the club's
    calendar_links.revoke(player)
    for member in player.memberships.select_related("club"):
        with _locked(member.club) as club:
            _remove_family(club, player, None)
            if member.role != Role.OWNER:
                continue
            if heir := _senior_member(club, player):
                club.members.filter(pk=heir.pk).update(role=Role.OWNER)
                continue
            for code in club.events.filter(ended_at=None).values_list("code", flat=True):
                with locked_event(code) as event:
                    cancel_locked(event, None)
            club.delete()
