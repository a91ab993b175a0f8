"""Web Push in a browser that has no push service and no screen to show a notification on.

The page is given a subscription to the tests' stand-in service, and the worker a list in place of
the screen. Everything between the two is real.
"""

import json

_SUBSCRIPTION = """({ endpoint, ...keys }) => {
  const subscription = {
    toJSON: () => ({ endpoint, keys }),
    unsubscribe: async () => localStorage.removeItem("subscribed with"),
  };
  const permission = { get: () => localStorage.permission ?? "default" };
  Object.defineProperty(Notification, "permission", permission);
  Notification.requestPermission = async () =>
    (localStorage.permission = navigator.userActivation.isActive ? "granted" : "denied");
  PushManager.prototype.getSubscription = async () =>
    localStorage["subscribed with"] ? subscription : null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage["subscribed with"] = applicationServerKey;
    return subscription;
  };
}"""
_SCREEN = """() => {
  self.shown = [];
  self.opened = [];
  registration.getNotifications = async ({ tag }) => shown.filter((each) => each.tag === tag);
  registration.showNotification = async (title, options) => {
    const notification = { title, ...options };
    notification.close = () => (shown = shown.filter((each) => each !== notification));
    shown.push(notification);
  };
  clients.openWindow = async (url) => opened.push(url);
}"""
_SEND = """async ([type, fields]) => {
  const waits = [];
  const event = Object.assign(new Event(type), { waitUntil: (work) => waits.push(work) });
  if (type === "push") event.data = { json: () => fields };
  else event.notification = shown[0];
  dispatchEvent(event);
  await Promise.all(waits);
  return { shown: shown.map(({ title, silent }) => [title, Boolean(silent)]), opened };
}"""


def give_subscription(context, device):
    context.add_init_script(f"if (isSecureContext) ({_SUBSCRIPTION})({json.dumps(device.fields)})")


class Screen:
    """The notifications of a context's service worker."""

    def __init__(self, context):
        (self._worker,) = context.service_workers
        self._worker.evaluate(_SCREEN)

    def receive(self, content):
        """Returns each one that is then shown: its title, and whether it came silently."""
        return self._worker.evaluate(_SEND, ["push", content])["shown"]

    def tap(self):
        """Returns the address that is opened."""
        return self._worker.evaluate(_SEND, ["notificationclick", None])["opened"][-1]
