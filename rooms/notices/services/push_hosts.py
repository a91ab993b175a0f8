"""Which addresses a push may be sent to. A visitor supplies them."""

import re
from fnmatch import fnmatchcase

from django.conf import settings

# Stricter than a URL parser, so that no two parsers can disagree about the host.
_ADDRESS = re.compile(r"https://(?P<host>[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?)/[!-~]*")


def is_allowed(endpoint: str) -> bool:
    if not (address := _ADDRESS.fullmatch(endpoint)):
        return False
    host = address["host"].removesuffix(":443")
    return any(fnmatchcase(host, pattern) for pattern in settings.PUSH_HOSTS)
