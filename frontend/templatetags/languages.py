"""Template tags for the site's languages."""

from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language

from frontend.languages import catalogue_version

register = template.Library()


@register.simple_tag
def script_catalogue_url() -> str:
    language = get_language()
    query = {"language": language, "version": catalogue_version(language)}
    return reverse("javascript-catalog", query=query)


@register.inclusion_tag("_language_switch.html", takes_context=True)
def language_switch(context: template.Context, back: str = "") -> dict[str, Any]:
    """`back` is where it leads, if not to the same address."""
    request = context.get("request")
    return {
        "languages": settings.LANGUAGES,
        "current": get_language(),
        "back": back or (request.get_full_path() if request else ""),
    }
