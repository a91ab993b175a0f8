"""The system's own Firefox, driven by WebDriver BiDi.

Playwright needs its own patched build, or commands that Firefox ESR does not have yet.
"""

import json
import os
import re
from contextlib import contextmanager
from itertools import count

from tests.support.programs import Process, firefox, wait_for
from tests.support.visitor import PATIENCE, open_socket

PREFERENCES = {
    # The site is at 127.0.0.1. With no names resolved, Firefox reaches none of its own services.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # Without a window it would tell pages that there is no mouse. 6 is "fine, and can hover".
    "ui.primaryPointerCapabilities": 6,
    "ui.allPointerCapabilities": 6,
}
_CLICK = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
_MIDDLE = """selector => {
  const element = [...document.querySelectorAll(selector)].find(each => each.checkVisibility());
  if (!element || element.disabled) return null;
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


@contextmanager
def running_firefox(folder):
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = [firefox(), "--headless", "--profile", folder, "--remote-debugging-port=0"]
    process = Process(command, folder / "firefox.log", env={**os.environ, "HOME": str(folder)})
    process.start("WebDriver BiDi listening")
    try:
        address = wait_for(lambda: re.search(r"(ws://\S+)\n", process.output()), "its address")[1]
        with open_socket(f"{address}/session", {}) as socket:
            yield Tab(socket)
    finally:
        process.kill()


class Tab:
    """Its input goes the way of a real mouse's. `errors` gathers what scripts throw."""

    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": 1280, "height": 800}
        self.send("browsingContext.setViewport", context=self.context, viewport=size)

    def send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def url(self):
        return self.send("browsingContext.getTree", root=self.context)["contexts"][0]["url"]

    def call(self, function, *arguments):
        called = f"await ({function})(...{json.dumps(arguments)})"
        expression = f"(async () => JSON.stringify({called} ?? null))()"
        target = {"context": self.context}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def texts(self, selector):
        return self.call("s => [...document.querySelectorAll(s)].map(e => e.textContent)", selector)

    def middle(self, selector):
        """Waits until something that matches is shown and enabled."""
        return wait_for(lambda: self.call(_MIDDLE, selector), selector)

    def click(self, point):
        self._mouse(_move(point), *_CLICK)

    def hover(self, point):
        self._mouse(_move(point))

    def _mouse(self, *actions):
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self.send("input.performActions", context=self.context, actions=[mouse])


def _move(point):
    x, y = map(round, point)
    return {"type": "pointerMove", "x": x, "y": y}
