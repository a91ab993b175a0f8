"""The language switch, and the catalogue that the scripts translate from."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import JavaScriptCatalog, set_language

_A_YEAR = 365 * 24 * 3600

# Django's view would answer a GET with a redirect that changes nothing.
switch = require_POST(set_language)


def asked_language(request: HttpRequest) -> str:
    """For what browsers cache or fetch without cookies, the address names the language."""
    named = request.GET.get("language", "")
    return named if named in dict(settings.LANGUAGES) else request.LANGUAGE_CODE


@require_safe
@gzip_page
def script_catalogue(request: HttpRequest) -> HttpResponse:
    language = asked_language(request)
    response = HttpResponse(_script(language), content_type="text/javascript; charset=utf-8")
    if request.GET.get("version") == catalogue_version(language):
        patch_cache_control(response, public=True, max_age=_A_YEAR, immutable=True)
    else:
        patch_cache_control(response, public=True, no_cache=True)
    return response


@cache
def catalogue_version(language: str) -> str:
    return hashlib.sha256(_script(language)).hexdigest()[:12]


@cache
def _script(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog(packages=["frontend"]).get(HttpRequest()).content
