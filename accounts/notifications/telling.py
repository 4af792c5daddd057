"""Storing news, for its player and for a child's guardians."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import timedelta

from django.utils import timezone

from accounts.models import GuardianChoice, Notification, Player
from accounts.notifications.kinds import KINDS, News

# Limits on the news that others can cause at will.
FLOOD_WINDOW = timedelta(days=1)
MOST_FROM_ONE = 10  # of one kind, read or not, or else looking would invite more
MOST_FROM_ALL = 60  # unread


def tell(news: Iterable[News], *, but: Player | None = None) -> None:
    """Store news in its readers' inboxes, `but` for one's. A worker then pushes and mails it.

    Call it in the transaction that makes the news true, so that both happen or neither. The
    number of queries does not grow with the number of readers, but for the batches of the insert.
    """
    news = [one for one in news if one.player.is_active and not one.player.is_bot]
    guardians = listening_guardians({one.player for one in news if one.player.is_child})
    blocked = {one: one.blocked_ids() for one in {one.sender for one in news} if one}
    told = {(one.kind, one.subject, one.player.pk) for one in news}
    pages: dict[object, str] = {}
    made = []
    for kind, player, subject, occasion, sender in news:
        if sender and (sender == player or player.pk in blocked[sender]):
            continue
        if (kind, subject) not in pages:
            pages[kind, subject] = kind.page(subject)
        # What a parent must answer is their own news, whatever they chose of the child's.
        readers = {*player.family_guardian_ids} if kind.is_for_guardians_only else {player.pk}
        readers |= {pk for pk in guardians.get(player, ()) if (kind, subject, pk) not in told}
        if kind.is_the_same_for_all:
            told |= {(kind, subject, pk) for pk in readers}
        made += [
            Notification(
                player_id=reader,
                about_id=player.pk,
                kind=kind.name,
                subject=subject.pk,
                occasion=occasion,
                sender=sender,
                page=pages[kind, subject],
            )
            for reader in readers
            if not any(one and one.pk == reader for one in (sender, but))
        ]
    Notification.objects.bulk_create(_without_floods(made), ignore_conflicts=True)


def listening_guardians(children: Collection[Player]) -> dict[Player, list[int]]:
    """Return, for each child, the ids of the guardians who get its news."""
    choices = GuardianChoice.objects.filter(child__in=children)
    chosen = {(one.guardian_id, one.child_id): one.wants_news for one in choices}
    return {
        child: [
            pk
            for pk in child.guardian_ids
            if chosen.get((pk, child.pk), pk in child.family_guardian_ids)
        ]
        for child in children
    }


def _without_floods(made: list[Notification]) -> list[Notification]:
    recent = Notification.objects.filter(
        player__in={one.player_id for one in made if one.sender_id},
        sender__isnull=False,
        made_at__gt=timezone.now() - FLOOD_WINDOW,
    )
    rows = list(recent.values_list("player", "sender", "kind", "read_at"))
    from_one = Counter((reader, sender, kind) for reader, sender, kind, _read_at in rows)
    from_all = Counter(reader for reader, _sender, _kind, read_at in rows if read_at is None)
    return [
        one
        for one in made
        if one.sender_id is None
        or not KINDS[one.kind].has_flood_limits
        or (
            from_one[one.player_id, one.sender_id, one.kind] < MOST_FROM_ONE
            and from_all[one.player_id] < MOST_FROM_ALL
        )
    ]
