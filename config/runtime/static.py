"""Static files, served ahead of Django, whose middleware would cost each of them threads."""

from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import AppDirectoriesFinder
from servestatic import ServeStaticASGI


def with_static_files(pages: Any) -> Any:
    """Straight from the packages, so that neither a checkout nor a wheel needs a collect step."""
    application = ServeStaticASGI(pages, max_age=0, autorefresh=settings.DEBUG)
    for storage in AppDirectoriesFinder().storages.values():
        application.add_files(storage.path(""), prefix=settings.STATIC_URL)
    return application
