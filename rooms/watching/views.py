from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rooms.watching import page


@require_safe
@never_cache
def watch(request: HttpRequest) -> HttpResponse:
    (drawn,) = page.read_all([(request.user.pk, get_language())])
    return render(request, "watching/watch.html", {"live": drawn})
