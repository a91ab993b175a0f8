"""Web Push. docs/running/notices.md describes it."""

import re
from urllib.parse import urlsplit

from config.settings import environment as _env
from config.settings import push_key
from config.settings.security import IS_DEPLOYED, PUBLIC_URL

PUSH_KEY = push_key.find(_env.data_dir())
# Whom a push service may ask about this sender. Only Apple's refuses localhost.
PUSH_CONTACT = f"https://{urlsplit(PUBLIC_URL).hostname if IS_DEPLOYED else 'localhost'}"

_more_hosts = [host.lower().removesuffix(":443") for host in _env.words("WALLPASS_PUSH_HOSTS")]
if not all(re.fullmatch(r"(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:\d{1,5})?", h) for h in _more_hosts):
    raise _env.BadSetting(
        "WALLPASS_PUSH_HOSTS", "host names, such as push.example.org:8443,*.example.net"
    )
PUSH_HOSTS = [
    "fcm.googleapis.com",  # Chrome, and most browsers that are built on it
    "jmt17.google.com",  # Chromium
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",  # Edge
    *_more_hosts,
]
