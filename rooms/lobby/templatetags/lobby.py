from django import template

from rooms.models import TIME_CONTROLS

register = template.Library()


@register.simple_tag
def time_controls() -> list[str]:
    return list(TIME_CONTROLS)
