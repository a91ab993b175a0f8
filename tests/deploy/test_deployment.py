"""nginx in front of two Daphnes, with five workers, PostgreSQL and Redis."""

import asyncio
import gzip
import json
import posixpath
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from urllib.request import Request

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from puzzles import catalogue
from rooms.common import limits
from rooms.realtime import connection_counts
from tests.deploy.deployment import SecureVisitor, fetch, procfile
from tests.support.programs import wait_for
from tests.support.visitor import PATIENCE, cookie_header


def log_of(deployment, *names):
    outputs = [deployment.processes[name].output() for name in names]
    return [json.loads(line) for output in outputs for line in output.split("\n")[:-1]]


def test_the_deployment_check_is_clean(deployment):
    report = deployment.site.manage("check", "--deploy", "--fail-level", "DEBUG")
    assert "no issues (0 silenced)" in report


def test_two_players_on_two_daphnes_play_through_the_proxy(deployment):
    host, friend = SecureVisitor(deployment.url), SecureVisitor(deployment.url)
    room = host.new_room("online")
    friend.post(f"{room}join/")
    with host.socket(room) as blue, friend.socket(room) as orange:
        assert deployment.metric('wallpass_sockets{kind="room"}') == [1, 1]
        before = deployment.metric("wallpass_move_seconds_count")
        for ply, (mover, other, move) in enumerate([(blue, orange, "e2"), (orange, blue, "e8")]):
            assert mover.command("move", ply=ply, move=move)["type"] == "ack"
            while other.until("move")["move"] != move:
                pass
        after = [count + 1 for count in before]
        wait_for(lambda: deployment.metric("wallpass_move_seconds_count") == after, "the timings")
    wait_for(lambda: deployment.metric('wallpass_sockets{kind="room"}') == [0, 0], "the closing")


def test_masters_queue_shows_in_the_metrics_until_its_worker_answers(deployment):
    player, worker = SecureVisitor(deployment.url), deployment.processes["master"]
    with player.socket(player.new_room("computer")) as line:
        worker.kill()
        line.command("move", ply=0, move="e2")
        assert deployment.metric("wallpass_master_queue") == [1, 1]
        assert min(deployment.metric("wallpass_master_wait_seconds")) > 0
        deployment.start("master")
        while line.until("move")["game"]["ply"] < 2:
            pass
    assert deployment.metric("wallpass_master_queue") == [0, 0]


def test_the_hints_worker_answers_a_position_off_the_known_line(deployment):
    player = SecureVisitor(deployment.url)
    entry = next(each for each in catalogue.entries() if each.puzzle.slug == "double-press")
    page = player.get(f"/puzzles/play/{entry.puzzle.slug}/")
    url, revision = re.search(r"/puzzles/attempt/\d+/list/", page)[0], 0

    def send(command, **details):
        body = json.dumps({"command": command, "revision": revision, **details}).encode()
        headers = {"X-CSRFToken": player.cookies["csrftoken"], "Content-Type": "application/json"}
        with player._opener.open(Request(player.url + url, body, headers)) as response:
            return json.load(response)["state"]

    revision = send("place", name="Eli", square="D1")["revision"]
    assert revision == 1
    assert send("hint")["hint"]["pending"]
    wait_for(lambda: not json.loads(player.get(url))["state"]["hint"]["pending"], "the hint")
    assert json.loads(player.get(url))["state"]["hint"]["text"].startswith("Put ")
    wait_for(lambda: "succeeded" in deployment.processes["hints"].output(), "the worker's log")
    assert "puzzles.work" not in deployment.processes["master"].output()


def test_everything_is_https_and_cookies_stay_on_it(deployment):
    for port in (80, 8001):
        plain = fetch(deployment.ports[port], "/rules/")
        assert (plain.status, plain.headers["Location"][:17]) == (301, "https://127.0.0.1")
    page = deployment.get("/")
    assert "max-age=2592000" in page.headers["Strict-Transport-Security"]
    player = SecureVisitor(deployment.url)
    password = "over the wall"
    player.post("/accounts/signup/", username="anna", password1=password, password2=password)
    cookies = {cookie.name: cookie.secure for cookie in player.jar}
    assert {"sessionid", "csrftoken", "wallpass_browser"} <= set(cookies)
    assert all(cookies.values())


def test_no_header_shapes_a_mailed_link_whatever_the_proxy_lets_through(deployment):
    shipped = partial(deployment.get, Origin=deployment.url)
    careless = partial(
        fetch, deployment.ports[8001], Origin=deployment.url, X_Forwarded_Proto="https"
    )
    headers = {"Daphne-Root-Path": "x:.other.invalid", "Host": "localhost:6666"}
    with deployment.mail as mail:
        for send in (shipped, careless):
            link = mail.ask(send, **headers, X_Forwarded_Host="other.invalid")
            assert link.startswith(f"{deployment.url}/accounts/password/reset/key/")


def test_no_header_or_target_shapes_a_redirect(deployment):
    def location(port, target):
        return fetch(deployment.ports[port], target, Host="other.invalid").headers["Location"]

    assert location(80, "/rules/?a") == location(8001, "/rules/?a") == f"{deployment.url}/rules/?a"
    for target in ("@other.invalid/", ".other.invalid/", "http://other.invalid/"):
        assert location(8001, target).startswith(f"{deployment.url}/")
    assert deployment.get("/static", Host="other.invalid").headers["Location"] == "/static/"


def test_plain_http_serves_a_certificates_challenge_and_opens_no_socket(deployment):
    path = "/.well-known/acme-challenge"
    (folder := deployment.folder / f"html{path}").mkdir(parents=True)
    (folder / "token").write_text("proof")
    (deployment.folder / "html/index.html").write_text("Welcome")
    ask = partial(fetch, deployment.ports[80])
    assert ask(f"{path}/token").data == b"proof"
    assert [ask(each).status for each in (f"{path}/", f"{path}/x", "/index.html")] == [
        404,
        404,
        301,
    ]
    key = {"Sec-WebSocket-Key": "A" * 22 + "==", "Sec-WebSocket-Version": "13"}
    assert ask("/ws/site/", Upgrade="websocket", Connection="Upgrade", **key).status == 301


def test_every_file_that_a_page_loads_is_hashed_and_compressed(deployment):
    player = SecureVisitor(deployment.url)
    paths = ["/", player.new_room("local"), "/puzzles/daily/", "/quick-match/", "/admin/login/"]
    wanted = {url for p in paths for url in re.findall(r'"(/static/[^"#]+)', player.get(p))}
    seen = set()
    while wanted - seen:
        seen.add(url := (wanted - seen).pop())
        file = deployment.get(url, Accept_Encoding="gzip")
        assert (file.status, "immutable" in file.headers["Cache-Control"]) == (200, True), url
        assert re.search(r"\.[0-9a-f]{12}\.\w+$", url)
        if file.headers["Content-Encoding"] == "gzip":
            file.data = gzip.decompress(file.data)
        else:
            assert len(file.data) < 500 or url.endswith(".png"), url
        script = file.data.decode() if url.endswith(".js") else ""
        for name in re.findall(r'^(?:import|\})[^"\n]*"(\.[^"]+)"', script, re.M):
            wanted.add(posixpath.normpath(posixpath.join(posixpath.dirname(url), name)))
    assert {"board", "socket", "icons"} <= {posixpath.basename(u).split(".")[0] for u in seen}


def test_the_headings_font_comes_through_the_proxy(deployment):
    font = deployment.get("/fonts/kanit.woff2")
    assert (font.data[:4], "immutable" in font.headers["Cache-Control"]) == (b"wOF2", True)


@pytest.mark.parametrize("path", ["/metrics", "/metrics/", "/static/../metrics", "/proxy/down"])
def test_the_metrics_are_not_on_the_site(deployment, path):
    assert deployment.get(path).status == 404


def test_the_proxys_own_refusal_has_a_policy_too(deployment):
    response = deployment.get("/games/import/", body=b"x" * (9 << 20))
    assert (response.status, response.data[:18]) == (413, b"That is far larger")
    assert "default-src" in response.headers["Content-Security-Policy"]


def test_the_logs_are_json_and_name_the_real_address_but_no_secret(deployment):
    deployment.get("/room/secretcode/", source="127.0.0.9", X_Forwarded_For="192.0.2.1")
    log = log_of(deployment, *procfile())
    (entry,) = [entry for entry in log if entry.get("client") == "127.0.0.9"]
    assert (entry["route"], entry["status"]) == ("/room/<slug:code>/", 404)
    assert "secretcode" not in json.dumps(log)
    assert [entry for entry in log if entry["level"] == "error"] == []


def test_a_socket_from_another_origin_is_refused_through_the_proxy(deployment):
    player = SecureVisitor(deployment.url)
    room = player.new_room("local")
    with pytest.raises(InvalidStatus, match="403"):
        player.dial(room, origin="https://elsewhere.example").__enter__()
    with player.dial(room, origin=deployment.url) as socket:
        assert json.loads(socket.recv(PATIENCE))["type"] == "hello"


async def test_a_socket_opens_over_the_tls_that_browsers_use(deployment):
    """The other tests' client keeps to TLS 1.2."""
    player = SecureVisitor(deployment.url)
    address = f"{deployment.url.replace('http', 'ws')}/ws{player.new_room('local')}"
    headers = {"Cookie": cookie_header(player.cookies)}
    async with connect(
        address, additional_headers=headers, proxy=None, open_timeout=PATIENCE
    ) as socket:
        assert socket.transport.get_extra_info("ssl_object").version() == "TLSv1.3"
        assert json.loads(await asyncio.wait_for(socket.recv(), PATIENCE))["seats"] == [0, 1]


def test_requests_at_once_to_both_daphnes_share_one_limit(deployment):
    player = SecureVisitor(deployment.url)
    player.new_room("local")
    cookie = cookie_header(player.cookies)

    def new_room(number):
        return fetch(
            deployment.ports[8001 + number % 2],
            "/room/new/",
            body=b"mode=local",
            Content_Type="application/x-www-form-urlencoded",
            Cookie=cookie,
            Origin=deployment.url,
            X_CSRFToken=player.cookies["csrftoken"],
            X_Forwarded_Proto="https",
        ).status

    with ThreadPoolExecutor(6) as pool:
        statuses = list(pool.map(new_room, range(limits.ROOMS.per_player + 9)))
    assert sorted(statuses) == [302] * (limits.ROOMS.per_player - 1) + [429] * 10


def test_the_cap_on_sockets_holds_across_daphnes(deployment):
    player = SecureVisitor(deployment.url)
    room = player.new_room("local")
    with ExitStack() as stack:
        for number in range(connection_counts.PER_PLAYER):
            stack.enter_context(player.socket(room, deployment.direct(f"web{1 + number % 2}")))
        with player.dial(room) as extra:
            assert json.loads(extra.recv(PATIENCE))["code"] == "too_many_sockets"
            with pytest.raises(ConnectionClosed, match="4029"):
                extra.recv(PATIENCE)


def test_with_one_daphne_and_redis_down_the_site_is_unready_but_still_plays(deployment):
    assert json.loads(deployment.get("/readyz").data) == {"database": "ok", "redis": "ok"}
    deployment.processes["web1"].kill()
    deployment.redis.process.kill()
    ready = deployment.get("/readyz")
    assert (ready.status, json.loads(ready.data)) == (503, {"database": "ok", "redis": "down"})
    player = SecureVisitor(deployment.url)
    player.new_room("local")
    with player.socket(player.new_room("local")) as line:
        assert line.command("move", ply=0, move="e2")["type"] == "ack"
        assert line.snapshot()["game"]["moves"] == ["e2"]
    deployment.postgres.process.kill()
    assert json.loads(deployment.get("/readyz").data)["database"] == "down"
    assert deployment.get("/healthz").status == 200
