"""A template tag that loads an ES module without a round trip for each level of its imports."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_SOURCES = Path(__file__).parents[1] / "static"
_IMPORT = re.compile(r'^(?:import|\}) .*?"(\.[^"]+)";$', re.MULTILINE)


@register.simple_tag
def module(path: str) -> SafeString:
    """The script element for a static file, and a preload for all that it imports."""
    links = ((static(each),) for each in _imports(path))
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', links)
    return format_html('<script type="module" src="{}"></script>{}', static(path), preloads)


@cache
def _imports(entry: str) -> list[str]:
    found = [entry]
    for path in found:
        for relative in _IMPORT.findall((_SOURCES / path).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
            if imported not in found:
                found.append(imported)
    return found[1:]
