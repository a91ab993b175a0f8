from django import template
from django.http import HttpRequest

from rooms.models import TIME_CONTROLS

register = template.Library()


@register.simple_tag
def time_controls() -> list[str]:
    return list(TIME_CONTROLS)


@register.simple_tag
def page_link(request: HttpRequest, name: str, number: int) -> str:
    """To another page of the list of that name, leaving the other lists as they are."""
    parameters = request.GET.copy()
    parameters.pop("shown", None)
    parameters[name] = str(number)
    return f"?{parameters.urlencode()}#{name}"
