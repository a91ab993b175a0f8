"""A browser's worth of HTTP and WebSocket, for tests that need no screen."""

import json
import ssl
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import connect  # noqa: TID251

PATIENCE = 60


def open_socket(url, cookies, headers=(), **options):
    """A WebSocket connection to use in `with`. Tests that do not use asyncio all open theirs here.

    The client reads in one thread while it writes in another, which OpenSSL does not allow for.
    When the session tickets of TLS 1.3 arrive during a write, the handshake can hang.
    """
    if url.startswith("wss:"):
        options["ssl"] = ssl.create_default_context()
        options["ssl"].maximum_version = ssl.TLSVersion.TLSv1_2
    headers = {"Cookie": cookie_header(cookies), **dict(headers)}
    return connect(url, additional_headers=headers, proxy=None, open_timeout=PATIENCE, **options)


def cookie_header(cookies):
    return "; ".join(f"{name}={value}" for name, value in cookies.items())


class Visitor:
    def __init__(self, url):
        self.url, self.jar = url, CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar))
        self.get("/")

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self.jar}

    def get(self, path, **headers):
        with self._opener.open(Request(self.url + path, headers=headers), timeout=PATIENCE) as page:
            return page.read().decode()

    def post(self, path, **fields):
        """Send a form and return the path that it leads to."""
        body = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"]}).encode()
        with self._opener.open(self.url + path, body, timeout=PATIENCE) as page:
            return page.url.removeprefix(self.url)

    def post_json(self, path, **fields):
        headers = {"Content-Type": "application/json", "X-CSRFToken": self.cookies["csrftoken"]}
        request = Request(self.url + path, json.dumps(fields).encode(), headers)
        with self._opener.open(request, timeout=PATIENCE) as page:
            return json.load(page)

    def upload(self, path, field, text, **fields):
        """Send a form with one file, and return the path that it leads to."""
        part = '--boundary\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n{}\r\n'
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        body = "".join(part.format(name, "", value) for name, value in fields.items())
        body += part.format(field, '; filename="file"', text) + "--boundary--\r\n"
        headers = {"Content-Type": "multipart/form-data; boundary=boundary"}
        request = Request(self.url + path, body.encode(), headers)
        with self._opener.open(request, timeout=PATIENCE) as page:
            return page.url.removeprefix(self.url)

    def new_room(self, mode, **fields):
        return self.post("/room/new/", mode=mode, **fields)

    def socket(self, room, url=None):
        return RoomSocket(self.dial(room, url))

    def dial(self, room, url=None, **options):
        """The bare connection, for a test that expects something other than a greeting."""
        address = f"{(url or self.url).replace('http', 'ws')}/ws{room}"
        return open_socket(address, self.cookies, **options)


class RoomSocket:
    def __init__(self, connection):
        self._connection = connection

    def __enter__(self):
        self._socket = self._connection.__enter__()
        self.seats = self.until("hello")["seats"]
        self.first = self.until("snapshot")
        return self

    def __exit__(self, *error):
        self._connection.__exit__(*error)

    def send(self, kind, **fields):
        self._socket.send(json.dumps({"type": kind, **fields}))

    def until(self, *kinds):
        while (message := json.loads(self._socket.recv(PATIENCE)))["type"] not in kinds:
            pass
        return message

    def command(self, kind, game=1, **fields):
        """The acknowledgement, or the error."""
        self.send(kind, game=game, **fields)
        return self.until("ack", "error")

    def snapshot(self):
        """The stored state: the heartbeat before it drains older pushes."""
        self.send("ping")
        version = self.until("pong")["version"]
        self.send("sync")
        while (snapshot := self.until("snapshot"))["version"] < version:
            pass
        return snapshot
