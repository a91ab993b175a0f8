"""Template tags for the site's own drawings."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    """A decorative icon from img/icons.svg."""
    sprite = static("img/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def portrait(name: str, size: int | str = 40) -> SafeString:
    """A decorative round portrait."""
    return format_html(
        '<img class="portrait" src="{0}" alt="" width="{1}" height="{1}">',
        static(f"img/{name}.svg"),
        size,
    )
