"""Players who are away during the fault run, and must still get every push and mail."""

import asyncio
import json
import time
from contextlib import ExitStack

from aiosmtpd.controller import Controller

from tests.load.common import dial, in_site
from tests.support.programs import free_port
from tests.support.push_service import PushService

_SEND_BEGINS_SECONDS = 1
_DELIVERY_SECONDS = 90


class Absentees:
    """One account for each fault, with a push service and a mail server that hang meanwhile."""

    def __init__(self, folder):
        self._pushes, self._mailed = PushService(folder), []
        self._mail = Controller(self, hostname="127.0.0.1", port=free_port())
        self._devices, self._games, self.move_seconds = [], [], []
        self.environment = {
            **self._pushes.environment,
            "WALLPASS_MAIL_HOST": "127.0.0.1",
            "WALLPASS_MAIL_PORT": str(self._mail.port),
            "WALLPASS_MAIL_SECURITY": "none",
            "WALLPASS_MAIL_FROM": "play@example.org",
        }

    async def handle_DATA(self, server, session, envelope):
        if self._pushes.status is None:
            await asyncio.sleep(5)
            return "451 Try again later"
        self._mailed += envelope.rcpt_tos
        return "250 OK"

    def sign_up(self, site, count):
        self._devices = [self._pushes.new_device() for _fault in range(count)]
        self._games = in_site(site, f"absentees({[device.fields for device in self._devices]})")

    async def move_while_senders_hang(self, port):
        """It makes a push owed, which is in a worker's hands when this returns."""
        game = self._games[len(self.move_seconds)]
        self._pushes.status, asked = None, len(self._pushes.paths_asked)
        async with dial(port, game["code"], game["cookie"]) as socket:
            await socket.recv()
            sent = time.monotonic()
            await socket.send(json.dumps({"type": "move", "game": 1, "ply": 1, "move": "e8"}))
            while (reply := json.loads(await socket.recv()))["type"] != "ack":
                assert reply["type"] != "error", reply
            self.move_seconds.append(time.monotonic() - sent)
        await _until(lambda: self._pushes.paths_asked[asked:], _SEND_BEGINS_SECONDS)

    def revive_senders(self):
        self._pushes.status = 201

    async def audit(self, site):
        """What never came, and then what did."""
        await asyncio.to_thread(in_site, site, "skip_waits()")
        await _until(lambda: not any(self._lost().values()), _DELIVERY_SECONDS)
        pushes = sum(len(device.received) for device in self._devices)
        return self._lost(), {"web_pushes": pushes, "mails": len(self._mailed)}

    def _lost(self):
        played = zip(self._devices, self._games[: len(self.move_seconds)], strict=False)
        return {
            "lost_web_pushes": sum(
                {push.content["tag"] for push in device.received} != {game["code"]}
                for device, game in played
            ),
            "lost_mails": len({game["address"] for game in self._games} - set(self._mailed)),
        }

    def __enter__(self):
        self._running = ExitStack()
        self._running.enter_context(self._pushes)
        self._mail.start()
        self._running.callback(self._mail.stop)
        return self

    def __exit__(self, *error):
        self._running.close()


async def _until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
