"""Links that are handed to other people. A request's `Host` can at most choose a listed name."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_THIS_MACHINE = {"localhost", "127.0.0.1", "[::1]", "0.0.0.0", "[::]"}


def site_url(request: HttpRequest, path: str) -> str:
    """The same whatever the headers say. For mail, which a stranger can have sent to anyone."""
    return f"{settings.PUBLIC_URL or settings.NETWORK_URL or _socket_address(request)}{path}"


def shareable_url(request: HttpRequest, path: str) -> str:
    """An address that works on a friend's device, even if this page was opened as localhost.

    A site with no public address may have several names, and a page keeps to its own.
    """
    name, port = split_domain_port(request.get_host())
    is_listed = name in {host.lower() for host in settings.ALLOWED_HOSTS} - _THIS_MACHINE
    if settings.PUBLIC_URL or not is_listed or port not in {"", request.get_port()}:
        return site_url(request, path)
    return f"{request.scheme}://{name}{port and f':{port}'}{path}"


def qr_code(link: str) -> str:
    """An image's address."""
    return segno.make(link, micro=False).svg_data_uri(border=3, light="#fff")


def reaches_other_devices(request: HttpRequest) -> bool:
    return split_domain_port(own_host(request))[0] not in _THIS_MACHINE


def own_host(request: HttpRequest) -> str:
    """The host and port in this page's links."""
    return urlsplit(shareable_url(request, "/")).netloc


def _socket_address(request: HttpRequest) -> str:
    """Our end of the connection, as the operating system gives it."""
    address = request.META["SERVER_NAME"]
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}:{request.get_port()}".removesuffix(":80")
