"""Links that are handed to other people."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_THIS_MACHINE = {"localhost", "127.0.0.1", "[::1]", "0.0.0.0", "[::]"}


def shareable_url(request: HttpRequest, path: str) -> str:
    """An address that works on a friend's device, even if this page was opened as localhost."""
    site = settings.PUBLIC_URL or (settings.NETWORK_URL if _is_local(request) else "")
    return f"{site}{path}" if site else request.build_absolute_uri(path)


def reaches_other_devices(request: HttpRequest) -> bool:
    return bool(settings.PUBLIC_URL or settings.NETWORK_URL) or not _is_local(request)


def _is_local(request: HttpRequest) -> bool:
    return split_domain_port(request.get_host())[0] in _THIS_MACHINE
