"""What a request meets before Django, in the default set-up."""

import gzip
import json
import socket

import pytest

from config.runtime.proxy import forwarded_address
from tests.deploy.deployment import fetch
from tests.support.programs import free_port
from tests.support.site import Site

LIMIT = 8 << 20


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(
        tmp_path_factory.mktemp("site"), WALLPASS_LOG_LEVEL="info", WALLPASS_LOG_FORMAT="json"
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
    assert b"over 100 KB" in fetch(site.port, "/games/import/", body=b"x" * LIMIT).data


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
