"""Push as a channel of the outbox, with a lane for each service."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import cache

from django.urls import reverse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.models import Category, Delivery, Notification, NotificationSettings, PushSubscription
from accounts.notifications import inbox, outbox
from accounts.notifications.kinds import KINDS, Message
from accounts.notifications.outbox import Channel, Letter
from accounts.notifications.push import subscriptions
from accounts.notifications.push.message import Outcome, Push, Receipt
from accounts.notifications.push.services import service_of
from accounts.notifications.reading import Told, without_superseded

log = logging.getLogger(__name__)

# A service cannot ask whether news is still true, so it keeps each for as long as that is likely.
LIFETIMES = {
    Category.TURNS: timedelta(days=3),
    Category.TIME: timedelta(hours=6),
    Category.INVITATIONS: timedelta(days=1),
    Category.RESULTS: timedelta(days=3),
    Category.EVENTS: timedelta(hours=1),
    Category.CLUBS: timedelta(days=1),
    Category.REQUESTS: timedelta(days=3),
}
# With these a payload stays under the 4 KB that every service takes.
LONGEST_WORDS, MOST_IDS = 200, 100


class PushChannel(Channel):
    name = "push"

    def plan(
        self, notifications: Sequence[Notification], settings: dict[int, NotificationSettings]
    ) -> Iterator[Delivery]:
        devices = defaultdict[int, list[PushSubscription]](list)
        for device in subscriptions.current(PushSubscription.objects.filter(player__in=settings)):
            devices[device.player_id].append(device)
        for row in notifications:
            if _is_wanted(row, settings[row.player_id]):
                for device in devices[row.player_id]:
                    lane = service_of(device.endpoint) or ""
                    yield Delivery(
                        notification=row, channel=self.name, lane=lane, subscription=device
                    )

    def send(self, letters: Sequence[Letter]) -> None:
        rows = PushSubscription.objects.filter(
            pk__in={letter.delivery.subscription_id for letter in letters}
        )
        devices = {device.pk: device for device in subscriptions.current(rows)}
        unread_of, pushes, done = cache(inbox.unread), [], []
        for letter in letters:
            device = devices.get(letter.delivery.subscription_id or 0)
            try:
                push = device and _push_for(
                    letter, device, unread_of(letter.told.notification.player)
                )
            except Exception:  # or the others would be tried with it, and fail with it, each time
                log.exception("Could not make a push of %s", letter.told.notification)
                outbox.try_later([letter])
                continue
            if push:
                pushes.append((letter, push))
            else:
                done.append(letter)
        receipts = _post([push for _letter, push in pushes])
        for (letter, _push), receipt in zip(pushes, receipts, strict=True):
            if receipt.outcome is Outcome.LATER:
                outbox.try_later([letter], receipt.wait)
            else:
                done.append(letter)
        outbox.finish(done)


def send_test(device: PushSubscription) -> Outcome:
    """Push a sample to a device at once, and return what became of it."""
    message = Message(
        _("Alerts are working"),
        _("This is how your turns and invitations will reach you."),
        url=reverse("inbox"),
    )
    payload = _words(message) | {"tag": "test", "at": int(timezone.now().timestamp() * 1000)}
    return _post([Push(device, payload, timedelta(minutes=5), "test", is_urgent=True)])[0].outcome


def _post(pushes: Sequence[Push]) -> list[Receipt]:
    """Post pushes, and end the subscriptions that turn out to be gone."""
    from accounts.notifications.push.transport import post_all

    receipts = post_all(pushes)
    outcomes = zip(pushes, receipts, strict=True)
    gone = [push.to.pk for push, receipt in outcomes if receipt.outcome is Outcome.GONE]
    PushSubscription.objects.filter(pk__in=gone).delete()
    return receipts


def _is_wanted(row: Notification, settings: NotificationSettings) -> bool:
    return row.kind in KINDS and KINDS[row.kind].category not in settings.not_pushed


def _push_for(letter: Letter, device: PushSubscription, unread: list[Told]) -> Push | None:
    """Return a letter as a push, unless it is not wanted, or a wanted one says it better."""
    told, row = letter.told, letter.told.notification
    wanted = [one for one in [told, *unread] if _is_wanted(one.notification, letter.settings)]
    if device.player_id != row.player_id or told not in without_superseded(wanted):
        return None
    with outbox.as_reader(letter.settings):
        return _push_of(told, device, [one.notification.pk for one in unread])


def _push_of(told: Told, device: PushSubscription, unread: list[int]) -> Push:
    """Return news as a push. It takes the place of older news of the same thing, such as a turn."""
    row, kind = told.notification, told.kind
    thing = f"{kind.supersedes or kind.name} {row.subject} {row.about_id} {device.pk}"
    topic = salted_hmac("push topic", thing).hexdigest()[:32]  # the service can read it
    payload = _words(told.message()) | {
        "id": row.pk,
        "at": int(row.made_at.timestamp() * 1000),
        "tag": topic,
        "count": len(unread),
        "unread": unread[:MOST_IDS],
    }
    return Push(device, payload, LIFETIMES[kind.category], topic, kind.is_urgent)


def _words(message: Message) -> dict[str, object]:
    return {
        "title": Truncator(message.title).chars(LONGEST_WORDS),
        "body": Truncator(message.note).chars(LONGEST_WORDS),
        "url": message.url,
        "lang": translation.get_language(),
    }


PUSH = PushChannel()
