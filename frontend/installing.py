"""What puts the site on a home screen: the manifest, the service worker and the offline page."""

import hashlib
import json
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from frontend.languages import asked_language

_STYLES = ("css/tokens.css", "css/base.css", "css/components.css")
_FILES = {"logo": "img/logo.svg", "picture": "img/wide.svg", "script": "js/offline.js"}
_ICONS = (
    ("icon-192", "192x192", "any"),
    ("icon-512", "512x512", "any"),
    ("icon-full-512", "512x512", "maskable"),
)


@require_safe
@cache_control(public=True, max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    language = asked_language(request)
    with translation.override(language):
        description = gettext("Two games, one pitch")
        shortcuts = {"puzzles:daily": gettext("Daily puzzle"), "my-games": gettext("My games")}
    content = {
        "id": "/",
        "name": "Wallpass",
        "short_name": "Wallpass",
        "description": description,
        "lang": language,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "theme_color": "#0f3322",
        "background_color": "#0f3322",
        "categories": ["games"],
        "icons": [
            {"src": static(f"img/{name}.png"), "sizes": sizes, "type": "image/png", "purpose": use}
            for name, sizes, use in _ICONS
        ],
        "shortcuts": [{"name": name, "url": reverse(route)} for route, name in shortcuts.items()],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@gzip_page
@cache_control(public=True, no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@require_safe
@gzip_page
@cache_control(public=True, no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker controls only addresses under its own, so it cannot be a static file.

    Its text changes with anything that it keeps, which is what makes a browser renew it.
    """
    names = [*_STYLES, *_FILES.values()]
    digest = hashlib.sha256(b"".join([_offline_page().encode(), *map(_content, names)]))
    precache = {
        "version": digest.hexdigest()[:12],
        "page": reverse("offline"),
        "files": [_precache_url(name) for name in names],
        "icon": static("img/icon-192.png"),  # of a notification
    }
    script = _content("worker/service-worker.js")
    source = f"const PRECACHE = {json.dumps(precache)};\n".encode() + script
    return HttpResponse(source, content_type="text/javascript; charset=utf-8")


def _offline_page() -> str:
    """Drawn with no request, so that it holds nothing of whoever was signed in."""
    context = {
        "languages": settings.LANGUAGES,
        "styles": [_precache_url(name) for name in _STYLES],
        **{key: _precache_url(name) for key, name in _FILES.items()},
    }
    return render_to_string("offline.html", context)


def _precache_url(name: str) -> str:
    """An address that no other page uses, so that none is given a file from the worker's cache."""
    return f"{static(name)}?offline"


def _content(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()
