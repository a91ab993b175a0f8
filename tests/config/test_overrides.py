"""The private and undocumented names of libraries that the site overrides or calls.

docs/developing/dependencies.md lists them.
An override that its library no longer calls fails silently, so
each test makes the library itself reach our code.
"""

import io
import re
import subprocess
import sys
import tomllib
from importlib.metadata import requires
from unittest.mock import Mock, patch

import pytest
from allauth.core import context, ratelimit
from asgiref.testing import ApplicationCommunicator
from django.core.exceptions import ValidationError
from django.db.models.expressions import RawSQL
from django.http.multipartparser import MultiPartParserError
from packaging.requirements import Requirement

from config.runtime.celery_consumer import FastReconnectConsumer
from config.runtime.requests import PageHandler
from config.runtime.static import HashedStorage
from puzzles.models import Job, Version
from puzzles.services import bulk
from rooms.accounts.adapter import Adapter
from rooms.accounts.models import Player, User
from rooms.realtime.queued_consumer import QueuedConsumer
from rooms.services import raw_sql
from tests.puzzles.web.support import draft
from tests.support.services import Postgres
from tests.support.site import ROOT, Site

LIBRARIES = [
    "allauth",
    "autobahn",
    "celery",
    "channels",
    "daphne",
    "django",
    "glin",
    "numba",
    "twisted",
]
DEPENDENCIES = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
DECLARED = {it.name: it.specifier for it in map(Requirement, DEPENDENCIES)}


def test_every_listed_override_has_its_test_and_its_library_has_a_cap():
    page = (ROOT / "docs/developing/dependencies.md").read_text()
    rows = re.findall(r"^\| ([\w-]+) \|.*\| `([\w/.]+\.py)` \| `(test_\w+)` \|$", page, re.M)
    tests = {name for name in globals() if re.match(f"test_({'|'.join(LIBRARIES)})_", name)}
    assert {test for _, _, test in rows} == tests
    for library, source, _ in rows:
        assert (ROOT / source).exists()
        assert "<" in {bound.operator for bound in DECLARED[library]}, library


def test_the_bounds_of_redis_py_are_those_of_celerys_transport():
    (needed,) = (it for it in map(Requirement, requires("kombu")) if it.name == "redis")
    assert DECLARED["redis"] == needed.specifier


def in_own_process(code):
    """For what installs Twisted's reactor, or imports Numba."""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


SERVED = """
import os, django
from unittest.mock import Mock
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.internet.address import IPv4Address
from twisted.internet.testing import StringTransport
from config.runtime import body_limit

body_limit.MAX_BODY_BYTES = 8
WebRequest.process = lambda it: heard.append((type(it).__name__, it.args, it.content.read()))
factory = HTTPFactory(Mock())
body_limit.limit_bodies(factory)
head = b"POST / HTTP/1.1\\r\\nContent-Type: application/x-www-form-urlencoded\\r\\n"
for rest in (
    b"Content-Length: 3\\r\\n\\r\\na=1",
    b"Content-Length: 9\\r\\n\\r\\n",
    b"Transfer-Encoding: chunked\\r\\n\\r\\n9\\r\\n123456789\\r\\n0\\r\\n\\r\\n",
):
    heard, line = [], StringTransport()
    protocol = factory.buildProtocol(IPv4Address("TCP", "127.0.0.1", 1))
    protocol.makeConnection(line)
    protocol.dataReceived(head + rest)
    print(line.value()[:12], heard)
"""


@pytest.fixture(scope="module")
def served():
    """For three requests, what was answered at once and what reached Daphne."""
    return in_own_process(SERVED)


def test_daphne_builds_our_request(served):
    assert "_BoundedRequest" in served[0]


def test_twisted_leaves_a_form_unparsed(served):
    assert served[0].endswith("{}, b'a=1')]")


def test_twisted_tells_us_of_a_body_before_daphne_has_it(served):
    assert served[1:] == 2 * ["b'HTTP/1.1 413' []"]


PACED = """
import asyncio
from config.runtime.backpressure import BackpressureServer
from daphne.http_protocol import HTTPFactory
from twisted.internet.address import IPv4Address
from twisted.internet.testing import StringTransport

async def main():
    sends = []
    application = lambda scope, receive, send: sends.append(send) or receive()
    server = BackpressureServer(application, ["unused"])
    server.connections, line = {}, StringTransport()
    channel = HTTPFactory(server).buildProtocol(IPv4Address("TCP", "127.0.0.1", 1))
    channel.makeConnection(line)
    channel.dataReceived(b"GET / HTTP/1.1\\r\\nHost: localhost\\r\\n\\r\\n")
    while not sends:
        await asyncio.sleep(0)
    await sends[0]({"type": "http.response.start", "status": 200})
    line.write = lambda data: line.producer.pauseProducing()
    line.writeSequence = line.write
    part = asyncio.ensure_future(
        sends[0]({"type": "http.response.body", "body": b"x", "more_body": True})
    )
    for _ in range(10):
        await asyncio.sleep(0)
    print(part.done())
    line.producer.resumeProducing()
    await asyncio.wait_for(part, 30)
    print(part.done())

asyncio.run(main())
"""


def test_daphne_sends_through_our_server_which_waits_for_a_full_line():
    assert in_own_process(PACED) == ["False", "True"]


FRAMED = r"""
import asyncio, socket
from unittest.mock import Mock
from daphne.server import reactor
from daphne.ws_protocol import WebSocketFactory
from autobahn.websocket import protocol as autobahn
from twisted.internet import tcp
from websockets.frames import Frame, Opcode
from config.runtime.short_frames import use_short_frames

def opened():
    ours, theirs = socket.socketpair()
    theirs.setblocking(False)
    factory = WebSocketFactory(Mock(proxy_forwarded_address_header=None))
    factory.setProtocolOptions(autoPingTimeout=15)
    use_short_frames(factory)
    it, heard = factory.buildProtocol(None), []
    it._raw_query_string, it.onMessage = b"", lambda text, is_binary: heard.append(text)
    line = tcp.Server(ours, it, ("127.0.0.1", 1), None, 0, reactor)
    line.getHost = line.getPeer
    it.makeConnection(line)
    it.dataReceived(
        b"GET / HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    it.serverAccept()
    line.doWrite()
    theirs.recv(1000)
    return it, heard, theirs

def frame(text, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, text, fin).serialize(mask=True)

def read(*parts, is_pinged=False):
    it, heard, _theirs = opened()
    if is_pinged:
        it._sendAutoPing()
    for part in parts:
        it.dataReceived(part)
    slowly = it.trafficStats.incomingWebSocketMessages
    return heard, slowly, it.state == it.STATE_OPEN and not it.autoPingTimeoutCall

async def main():
    ping = frame(b"ping")
    holding_a_ping = b"\x82" + bytes([0x80 + len(ping)]) + bytes(4)
    print([
        read(ping, frame(125 * b"a")) == ([b"ping", 125 * b"a"], 0, True),
        read(ping + ping, ping[:1], ping[1:]) == (3 * [b"ping"], 3, True),
        read(frame("é".encode()), frame(126 * b"a")) == (["é".encode(), 126 * b"a"], 2, True),
        read(holding_a_ping, ping) == ([ping], 1, True),
        read(ping, is_pinged=True) == ([b"ping"], 1, True),
        read(frame(b"\xff")) == ([], 0, False),
        read(frame(b"pi", fin=False), ping) == ([], 0, False),
        read(Frame(Opcode.TEXT, b"unmasked").serialize(mask=False)) == ([], 0, False),
    ])
    it, _heard, theirs = opened()
    it.serverSend("at once")
    print(theirs.recv(100))
    texts = [bytes([letter]) * 300_000 for letter in b"abc"]
    wanted = b"".join(Frame(Opcode.TEXT, text).serialize(mask=False) for text in texts)
    got = b""
    for text in texts:
        it.serverSend(text.decode())
        got += theirs.recv(100_000)
        it.transport.doWrite() if text is texts[1] else None
    while len(got) < len(wanted):
        it.transport.doWrite()
        got += theirs.recv(1_000_000)
    print(got == wanted)
    autobahn.pformat = laid_out = Mock()
    it._connectionMade()
    print(laid_out.called)

asyncio.run(main())
"""


@pytest.fixture(scope="module")
def framed():
    return in_own_process(FRAMED)


def test_autobahn_reads_all_but_a_whole_short_message(framed):
    assert framed[0] == str(8 * [True])


def test_twisted_sends_at_once_unless_something_is_waiting(framed):
    assert framed[1:3] == [str(b"\x81\x07at once"), "True"]


def test_autobahn_lays_out_its_settings_with_the_function_that_we_replace(framed):
    assert framed[3] == "True"


PREPARED = """
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rooms.common.statements import fetch
with CaptureQueriesContext(connection) as seen:
    print([fetch("SELECT %s::int + 1", [number]) for number in (1, 2, 100_000)], len(seen))
print(fetch("SELECT statement FROM pg_prepared_statements", []))
"""


def test_django_runs_the_cursor_that_we_put_in_its_wrapper(tmp_path):
    with Postgres() as postgres:
        site = Site(tmp_path, DATABASE_URL=postgres.create_database("wallpass"))
        answers, prepared = site.python(PREPARED).splitlines()
    assert answers == "[[(2,)], [(3,)], [(100001,)]] 3"
    assert prepared == "[('SELECT $1::int + 1',)]"


def test_django_gives_a_query_as_text_with_our_placeholders_among_its_values():
    marker = object()
    players = Player.objects.filter(nickname="Zoe", pk__in=RawSQL("%s", [marker]))
    sql, values = players.values_list("pk").query.sql_with_params()
    assert sql.endswith('"nickname" = %s AND "accounts_player"."id" IN (%s))')
    assert values == ("Zoe", marker)


def test_django_builds_our_request_and_lets_it_parse_the_upload():
    headers = [(b"content-type", b"multipart/form-data; boundary=b"), (b"content-length", b"9")]
    scope = {"type": "http", "method": "POST", "path": "/", "headers": headers}
    request, _ = PageHandler().create_request(scope, io.BytesIO(b"--b--"))
    parser = patch("django.http.request.MultiPartParser", side_effect=TypeError)
    with parser, pytest.raises(MultiPartParserError):
        request.POST.get("name")


@pytest.mark.django_db
def test_allauth_counts_failed_sign_ins_under_our_key(rf):
    def attempt(port):
        with context.request_context(request := rf.post("/", HTTP_HOST=f"localhost:{port}")):
            Adapter(request).authenticate(request, username="anna", password="wrong")

    with pytest.raises(ValidationError, match="Too many failed"):  # noqa: PT012
        for port in range(8000, 8030):
            attempt(port)


def test_allauth_lets_us_spend_its_limit_on_password_guesses(rf, settings):
    settings.ACCOUNT_RATE_LIMITS = {"reauthenticate": "2/m/user"}
    request = rf.post("/")
    request.user = User(pk=1)
    answers = [ratelimit.consume(request, action="reauthenticate") for _ in range(3)]
    assert answers == [True, True, False]


def test_celery_waits_for_its_broker_through_our_consumer():
    consumer = FastReconnectConsumer.__new__(FastReconnectConsumer)
    consumer.app, consumer.amqheartbeat, consumer.first_connection_attempt = Mock(), 0, True
    consumer.connection_for_read()
    waits = consumer.app.connection_for_read().ensure_connection.call_args_list
    assert (waits[0].kwargs["interval_start"], waits[0].kwargs["interval_step"]) == (1, 0)


async def test_channels_sends_and_names_handlers_without_its_own_loop():
    class Echo(QueuedConsumer):
        async def receive(self, text_data):
            await self.send(text_data)

    socket = ApplicationCommunicator(Echo.as_asgi(), {"type": "websocket"})
    await socket.send_input({"type": "websocket.receive", "text": "hello"})
    assert await socket.receive_output(30) == {"type": "websocket.send", "text": "hello"}
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(30)


@pytest.mark.django_db
def test_django_takes_a_model_that_we_built_for_one_that_it_loaded(django_assert_num_queries):
    user = User.objects.create_user("anna")
    stored, _ = Player.objects.get_or_create(user=user)
    built = raw_sql._Columns(Player, "p", 0, "id", "user_id").take((stored.pk, user.pk), user=user)
    loaded = Player.objects.select_related("user").get(pk=stored.pk)
    assert vars(built._state) == vars(loaded._state)
    with django_assert_num_queries(1):
        assert (built.user, built.created_at) == (user, stored.created_at)


@pytest.mark.django_db
def test_django_deletes_in_one_statement_with_no_cascade(django_assert_num_queries):
    version = draft().latest
    with django_assert_num_queries(1):
        bulk.delete(Version.objects.filter(puzzle__slug="trap"))
    assert not Version.objects.filter(pk=version.pk).exists()
    assert Job.objects.filter(version=version).delete()[0] == 1
    version.puzzle.delete()


def test_django_rewrites_imports_by_our_pattern(tmp_path):
    storage = HashedStorage(location=tmp_path)
    storage.save("a.js", io.BytesIO(b'import { b } from "./b.js";\n'))
    storage.save("b.js", io.BytesIO(b"export const b = 1;\n"))
    list(storage.post_process({name: (storage, name) for name in ("a.js", "b.js")}))
    hashed = (tmp_path / storage.stored_name("a.js")).read_text()
    assert hashed == f'import {{ b }} from "./{storage.stored_name("b.js")}";\n'


COMPILED = """
import pathlib, numba, numpy
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from games.engine import _jit, cache
from tests.config.compiled import lowest

cache._folder = lambda: pathlib.Path({folder!r})
print(_jit.entry_point(lowest)(40), any(cache._folder().rglob("*.nbc")))
print(numba.njit(lambda bits: (trailing_zeros(bits), leading_zeros(bits)))(40))
for options in ({{}}, _jit._OPTIONS):
    first = numba.njit(**options)(lambda numbers: numbers[0])
    first(numpy.ones(1))
    print("NRT_" in first.inspect_llvm(first.signatures[0]))
"""


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    return in_own_process(COMPILED.format(folder=str(tmp_path_factory.mktemp("numba"))))


def test_numba_runs_our_intrinsic_and_caches_it_in_our_folder(compiled):
    assert compiled[0] == "3 True"


def test_numba_counts_zero_bits(compiled):
    assert compiled[1] == "(3, 58)"


def test_numba_compiles_without_its_runtime(compiled):
    assert compiled[2:] == ["True", "False"]


def test_glin_profanity_gives_us_its_word_lists():
    from glin_profanity.data.dictionary import dictionary

    for language in ("english", "spanish", "portuguese"):
        assert "bastardo" in dictionary.get_words(language)
