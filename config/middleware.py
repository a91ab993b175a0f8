"""What goes around every page: its security policy, its line in the log, and refusals' pages."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from rooms.accounts.limits import Exceeded

_Handler = Callable[[HttpRequest], HttpResponse]
_log = logging.getLogger("wallpass.request")


def content_security_policy(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = settings.CONTENT_SECURITY_POLICY
        return response

    return middleware


def request_log(get_response: _Handler) -> _Handler:
    """Names the route and not the path, which may hold an invitation or a password reset's key."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        fields = {
            "method": request.method,
            "route": request.resolver_match and f"/{request.resolver_match.route}",
            "status": response.status_code,
            "ms": round(1000 * (time.perf_counter() - started), 1),
            "client": request.META.get("REMOTE_ADDR"),
        }
        _log.info("%(method)s %(route)s %(status)s", fields, extra={"fields": fields})
        return response

    return middleware


def wrong_method_page(get_response: _Handler) -> _Handler:
    """Django's 405 is blank, and a browser meets one by opening the address of a form."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 405 and "text/html" in request.headers.get("Accept", ""):
            response.content = render_to_string("405.html", request=request)
        return response

    return middleware


class LimitRefusals:
    def __init__(self, get_response: _Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Exceeded):
            return None
        response: HttpResponse
        if request.content_type == "application/json":
            response = JsonResponse({"error": str(error), "limit": error.limit.name}, status=429)
        else:
            response = render(request, "429.html", {"sentence": str(error)}, status=429)
        response["Retry-After"] = error.seconds
        return response
