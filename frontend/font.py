"""The headings' typeface, cut down from the file in its package to what our languages need."""

from functools import cache
from importlib.resources import files
from io import BytesIO

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

_LETTERS = [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "–—‘’“”…")]  # noqa: RUF001
# The usual names, with the copyright, and the licence, which must go with every copy.
_NAME_RECORDS = [*range(7), 13, 14]
_A_YEAR = 365 * 24 * 3600


@require_safe
@cache_control(public=True, max_age=_A_YEAR, immutable=True)
def heading_font(request: HttpRequest) -> HttpResponse:
    """Browsers keep it, so another face or more letters need another address in base.css."""
    return HttpResponse(_subset(), content_type="font/woff2")


@cache
def _subset() -> bytes:
    # Every command imports the views, and only this one needs the library.
    from fontTools import subset

    options = subset.Options(
        flavor="woff2", hinting=False, layout_features=["kern"], name_IDs=_NAME_RECORDS
    )
    font = subset.load_font(files("fontpkg_kanit") / "files" / "Kanit-BoldItalic.ttf", options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=_LETTERS)
    subsetter.subset(font)
    subset.save_font(font, result := BytesIO(), options)
    return result.getvalue()
