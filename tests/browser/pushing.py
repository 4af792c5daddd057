"""Joins a page in Chromium to the rig's push service, in place of its maker's.

Only `PushManager` is stood in for. The service worker and its notifications are the real ones.
"""

import json

from tests.rig.services import eventually

# It keeps its subscription where the real one does: with the site's data, across pages.
PUSH_MANAGER = """
if (self.PushManager) {
  const held = () => {
    const { endpoint, ...keys } = JSON.parse(localStorage.subscription ?? "{}");
    const unsubscribe = async () => delete localStorage.subscription;
    return endpoint ? { endpoint, toJSON: () => ({ endpoint, keys }), unsubscribe } : null;
  };
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.subscription ??= JSON.stringify(await newSubscription(applicationServerKey));
    return held();
  };
}
"""
ACTIVATED = """async () => {
  const { active } = await navigator.serviceWorker.ready;
  if (active.state !== "activated") await new Promise(done => { active.onstatechange = done; });
}"""
SHOWN = """async () => (await registration.getNotifications())
  .sort((one, other) => one.timestamp - other.timestamp).map(one => one.title)"""
TAP = """async title => {
  const notification = (await registration.getNotifications()).find(one => one.title === title);
  const event = new NotificationEvent("notificationclick", { notification });
  await new Promise(done => { event.waitUntil = done; dispatchEvent(event); });
}"""


class Phone:
    """A browser that allows notifications. Its page must have been opened with service workers."""

    def __init__(self, page, service):
        self.page, self.service, self.devices = page, service, []
        page.context.grant_permissions(["notifications"])
        page.context.expose_function("newSubscription", self._new_subscription)
        page.context.add_init_script(PUSH_MANAGER)
        self.devtools, self.registrations = page.context.new_cdp_session(page), []
        self.devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda event: self.registrations.extend(event["registrations"]),
        )
        self.devtools.send("ServiceWorker.enable")
        # A page that loads while the worker is being activated is neither claimed nor controlled.
        page.evaluate(ACTIVATED)
        page.reload()
        page.wait_for_function("() => navigator.serviceWorker.controller")

    def _new_subscription(self, site_key):
        self.devices.append(self.service.device(site_key))
        return self.devices[-1].form

    @property
    def worker(self):
        return self.page.context.service_workers[-1]

    def is_subscribed(self):
        return self.page.evaluate("'subscription' in localStorage")

    def deliver(self, payload):
        """Hand a decrypted push to the service worker, and wait until it has dealt with it."""
        self.worker.evaluate("""() => {
          self.dealtWith = new Promise(done =>
            addEventListener("push", () => done(showing), { once: true }));
        }""")
        registration = self.registrations[-1]
        self.devtools.send(
            "ServiceWorker.deliverPushMessage",
            {
                "origin": registration["scopeURL"],
                "registrationId": registration["registrationId"],
                "data": payload if isinstance(payload, str) else json.dumps(payload),
            },
        )
        self.worker.evaluate("dealtWith")

    def receive(self):
        """Wait for the site's next push, deliver it, and return its payload."""
        self.deliver(payload := self.devices[-1].next_push().payload)
        return payload

    def shows(self, *titles):
        """Wait until just these notifications are up, the oldest first."""
        eventually(lambda: self.worker.evaluate(SHOWN) == list(titles))

    def tap(self, title):
        self.worker.evaluate(TAP, title)
