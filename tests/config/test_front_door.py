"""What a request meets before Django, in the default set-up."""

import gzip
import json
import re
import socket
from functools import partial

import pytest

from config.runtime.proxy import forwarded_address
from tests.deploy.deployment import fetch
from tests.support.programs import free_port
from tests.support.reset_links import FORM, ResetLinks
from tests.support.site import Site
from tests.support.visitor import PATIENCE, Visitor, open_socket

LIMIT = 8 << 20
MULTIPART = "multipart/form-data; boundary=b"


@pytest.fixture(scope="module")
def mail():
    with ResetLinks() as mail:
        yield mail


@pytest.fixture(scope="module")
def site(tmp_path_factory, mail):
    site = Site(
        tmp_path_factory.mktemp("site"),
        WALLPASS_LOG_LEVEL="info",
        WALLPASS_LOG_FORMAT="json",
        WALLPASS_ALLOWED_HOSTS="kitchen.example,.wild.example",
        **mail.environment,
    )
    site.metrics_port = free_port()
    yield site.start("--metrics-port", site.metrics_port)
    site.kill()
    assert "Traceback" not in site.server.output()


def first_line_after(site, request):
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as line:
        line.sendall(b"POST /games/import/ HTTP/1.1\r\nHost: localhost\r\n" + request)
        return line.makefile("rb").readline()


def test_a_huge_body_is_refused_before_it_has_arrived(site):
    declared = b"Content-Length: 99999999999\r\nExpect: 100-continue\r\n\r\n"
    endless = b"Transfer-Encoding: chunked\r\n\r\nffffffff\r\n" + b"x" * (LIMIT + 1)
    for request in (declared, endless):
        assert first_line_after(site, request).startswith(b"HTTP/1.1 413 ")


def test_a_browser_that_sends_it_all_first_gets_a_page(site):
    response = fetch(site.port, "/room/new/", body=b"x" * (4 * LIMIT))
    assert (response.status, b"Nothing was changed" in response.data) == (413, True)
    assert response.headers["Content-Security-Policy"].startswith("default-src")
    assert b"over 2 MB" in fetch(site.port, "/games/import/", body=b"x" * LIMIT).data


def test_static_text_is_compressed_only_for_those_who_ask(site):
    asks = {"Accept-Encoding": "gzip"}
    plain, packed = (fetch(site.port, "/static/css/base.css", **each) for each in ({}, asks))
    assert gzip.decompress(packed.data) == plain.data
    unchanged = {**asks, "If-None-Match": packed.headers["ETag"]}
    assert fetch(site.port, "/static/css/base.css", **unchanged).status == 304
    for path in ("/static/img/icon-192.png", "/static/missing.css"):
        assert "Content-Encoding" not in fetch(site.port, path, **asks).headers


def test_probes_need_no_host_name_and_metrics_have_a_port_of_their_own(site):
    assert fetch(site.port, "/healthz", Host="10.0.0.5").status == 200
    assert json.loads(fetch(site.port, "/readyz", Host="10.0.0.5").data) == {"database": "ok"}
    assert b"wallpass_master_queue 0.0" in fetch(site.metrics_port, "/metrics").data
    assert fetch(site.port, "/metrics").status == 404


def test_without_a_proxy_its_headers_are_not_believed(site):
    page = fetch(site.port, "/", X_Forwarded_For="192.0.2.1", X_Forwarded_Proto="https")
    assert not any("Secure" in cookie for cookie in page.headers.get_all("Set-Cookie"))
    assert json.loads(site.server.output().splitlines()[-1])["client"] == "127.0.0.1"


@pytest.mark.parametrize(
    "headers",
    [
        {"Daphne-Root-Path": "x:.other.invalid"},
        {"Daphne-Root-Path": "\xff"},
        {"Host": "localhost:6666"},
        {"Host": "kitchen.example"},
        {"Host": "other.wild.example"},
        {"X-Forwarded-Host": "other.invalid", "X-Forwarded-Port": "6666", "Script-Name": "/x"},
        {"X-Forwarded-Proto": "https", "Forwarded": "host=other.invalid;proto=https"},
    ],
    ids=str,
)
def test_no_header_shapes_a_mailed_link(site, mail, headers):
    link = mail.ask(partial(fetch, site.port), **headers)
    assert link.startswith(f"{site.url}/accounts/password/reset/key/")


@pytest.mark.parametrize(
    ("host", "address"),
    [
        ("localhost:6666", "127.0.0.1:{port}"),
        ("other.wild.example:{port}", "127.0.0.1:{port}"),
        ("kitchen.example:6666", "127.0.0.1:{port}"),
        ("kitchen.example:{port}", "kitchen.example:{port}"),
        ("KITCHEN.example.", "kitchen.example"),
    ],
)
def test_an_invitation_has_an_address_that_the_operator_gave(site, host, address):
    player = Visitor(site.url)
    room, cookie = (
        player.new_room("online"),
        f"wallpass_browser={player.cookies['wallpass_browser']}",
    )
    page = fetch(site.port, room, Host=host.format(port=site.port), Cookie=cookie).data.decode()
    assert set(re.findall(r'"http://([^/]+)/', page)) == {address.format(port=site.port)}


def test_no_header_gives_a_page_or_a_socket_a_prefix(site):
    page = fetch(site.port, "/rules/", Daphne_Root_Path="/other.invalid")
    assert (page.status, b"other.invalid" in page.data) == (200, False)
    address = f"ws://127.0.0.1:{site.port}/ws{Visitor(site.url).new_room('online')}"
    headers = {"Daphne-Root-Path": "/other.invalid", "Sec-WebSocket-Protocol": "é"}
    with open_socket(address, {}, headers) as line:
        assert json.loads(line.recv(PATIENCE))["type"] == "hello"


@pytest.mark.parametrize(
    ("target", "headers", "location"),
    [
        ("", {"Referer": "http://kitchen.example/rules/", "Host": "kitchen.example"}, "/"),
        ("http://localhost:6666/rules/?a", {"Host": "localhost:6666"}, "/rules/?a"),
        ("http://a.wild.example//other.invalid", {"Host": "a.wild.example"}, "/%2Fother.invalid"),
        ("//a.wild.example", {"Host": "a.wild.example"}, "/"),
    ],
)
def test_no_header_shapes_a_redirect(site, target, headers, location):
    response = fetch(site.port, "/language/", body=f"language=es&next={target}", **FORM, **headers)
    assert response.headers["Location"] == location


def send_form(site, kind, part='name="text"', value="+2AA-", path="/games/import/", **headers):
    """In UTF-7, that value is half of a surrogate pair, which no page or database takes."""
    body = f"--b\r\nContent-Disposition: form-data; {part}\r\n\r\n{value}\r\n--b--\r\n"
    return fetch(site.port, path, body=body, **{**FORM, "Content-Type": kind, **headers})


@pytest.mark.parametrize("kind", [MULTIPART, FORM["Content-Type"], "application/json"])
@pytest.mark.parametrize(
    "parameter",
    [
        *(f"charset={name}" for name in ("utf-7", "base64", "rot13", "idna", "unicode_escape")),
        "charset*=utf-8''%00",
        "a*=nonsense''b",
        "a*=b; a*0=c",
    ],
)
def test_a_charset_that_no_form_has_is_a_bad_request(site, kind, parameter):
    response = send_form(site, f"{kind}; {parameter}", Accept_Language="es")
    assert (response.status, b'<html lang="es"' in response.data) == (400, True)
    assert b"mishap" in response.data


@pytest.mark.parametrize(
    "part",
    [
        "name*=text; name*0=text",
        "name*=utf-7''+2AA-",
        "name=file; filename*=base64''x",
        "name=file; filename=x\r\nContent-Transfer-Encoding: base64",
        "name=file; filename=x\r\nContent-Type: text/plain; charset=utf-7",
        "name=text\r\nContent-Transfer-Encoding: base64",
    ],
)
def test_a_part_with_a_strange_encoding_is_a_bad_request(site, part):
    assert send_form(site, MULTIPART, part).status == 400


def test_other_headers_and_queries_that_django_cannot_parse_are_bad_requests(site):
    kind = f"{MULTIPART}; charset=utf-8"
    assert send_form(site, kind, path="/language/", Accept="a/b; c*=nonsense''d").status == 400
    assert send_form(site, kind, path=f"/language/?{'a&' * 1001}").status == 400
    assert fetch(site.port, "/", Cookie=r'sessionid="12345678\000"').status == 400


def test_a_large_file_with_an_endless_extension_is_a_bad_request(site):
    part, value = f"name=file; filename=a.{'x' * 250}", "x" * (3 << 20)
    assert send_form(site, MULTIPART, part, value, path="/language/").status == 400


@pytest.mark.parametrize("kind", ["multipart/form-data", f"{FORM['Content-Type']}; charset=latin1"])
def test_an_error_page_does_not_read_the_form_again(site, kind):
    assert send_form(site, kind, path="/room/new/").status == 400
    assert send_form(site, kind, Host="other.invalid").status == 400
    assert send_form(site, kind, path="/nowhere/").status == 404


@pytest.mark.parametrize("charset", ["UTF-8", "utf8", "us-ascii", "ISO-8859-1"])
def test_the_charsets_that_clients_send_are_read(site, charset):
    assert send_form(site, f"{MULTIPART}; charset={charset}", value="1. e2 e8").status == 302


@pytest.mark.parametrize("name", ["%00", "../settings.py", "css", "css/base.css/x", "x" * 300])
def test_a_bad_static_path_is_not_found(site, name):
    assert fetch(site.port, f"/static/{name}").status == 404


@pytest.mark.parametrize(
    ("values", "proxies", "address"),
    [
        ([b"10.9.9.9, 192.0.2.1"], 1, "192.0.2.1"),
        ([b"10.9.9.9", b"2001:db8::1, 10.0.0.1"], 2, "2001:db8::1"),
        ([b"192.0.2.1"], 2, None),
        ([b"\xff"], 1, None),
        ([], 1, None),
    ],
)
def test_the_address_is_the_one_that_the_outermost_proxy_saw(values, proxies, address):
    assert forwarded_address([(b"x-forwarded-for", v) for v in values], proxies) == address
